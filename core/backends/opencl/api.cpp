#include "core/backends/opencl/api.h"

namespace framepeak::opencl {

Error errorFor(const cl::Error& error, const QString& deviceName) {
  switch (error.err()) {
    // Drivers disagree on which of these means a full memory.
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_RESOURCES:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE:
      return Error(Text::tr("%1 ran out of memory (%2, OpenCL error %3); close other programs or use the built-in CPU.")
                       .arg(deviceName, error.what(), QString::number(error.err())),
                   Error::Kind::OutOfMemory);
    default:
      return Error(Text::tr("%1 failed (%2, OpenCL error %3); update its driver or use the built-in CPU.")
                       .arg(deviceName, error.what(), QString::number(error.err())),
                   Error::Kind::Device);
  }
}

void waitFor(const cl::Event& event) {
  const cl_int result = clWaitForEvents(1, &event());
  if (result == CL_SUCCESS) return;
  const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
  throw cl::Error(status < 0 ? status : result, "clWaitForEvents");
}

}  // namespace framepeak::opencl
