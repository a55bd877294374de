#pragma once

#include <CL/opencl.hpp>

#include "core/base/error.h"

namespace framepeak::opencl {

/// The Error that users get for a failed OpenCL call.
[[nodiscard]] Error errorFor(const cl::Error& error, const QString& deviceName);

/// Waits for a command. If it failed, as when memory runs out only at the launch, the cl::Error says why.
void waitFor(const cl::Event& event);

[[nodiscard]] constexpr std::size_t divideUp(std::size_t count, std::size_t each) {
  return (count + each - 1) / each;
}

[[nodiscard]] constexpr std::size_t roundUp(std::size_t count, std::size_t multiple) {
  return divideUp(count, multiple) * multiple;
}

/// The device behind an id from listDevices(). Throws a device Error if it is gone, or no longer has `name`.
[[nodiscard]] cl::Device deviceWithId(const QString& id, const QString& name = {});

}  // namespace framepeak::opencl
