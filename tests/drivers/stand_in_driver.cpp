// An OpenCL driver that lets PoCL do the work, and goes wrong or poses as another in the way that FRAMEPEAK_TEST_DRIVER
// names. If FRAMEPEAK_TEST_LOG names a file, it adds a line to that for each load, launch and upload, and it saves each
// program that it builds beside it.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

#include "tests/drivers/poses.h"

namespace {

cl_icd_dispatch real;

void note(const std::string& line) {
  if (const char* log = std::getenv("FRAMEPEAK_TEST_LOG")) std::ofstream(log, std::ios::app) << line + '\n';
}

template <class Object>
std::string textOf(cl_int (*ask)(Object, cl_uint, std::size_t, void*, std::size_t*), Object object, cl_uint what) {
  std::size_t size = 0;
  ask(object, what, 0, nullptr, &size);
  std::string text(size, '\0');
  ask(object, what, size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

std::string nameOf(cl_kernel kernel) {
  return textOf(real.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
}

constexpr std::string_view kMoleculesMark = "// ---- kernels/molecules/";

bool isOfMolecules(cl_kernel kernel) {
  cl_program program = nullptr;
  real.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, nullptr);
  const std::string source = textOf(real.clGetProgramInfo, program, CL_PROGRAM_SOURCE);
  return source.find(kMoleculesMark) != std::string::npos;
}

bool isProbe() {
  std::ifstream words("/proc/self/cmdline");
  return std::string(std::istreambuf_iterator(words), {}).find("--self-test") != std::string::npos;
}

template <cl_int kError>
constexpr auto kFail = [](auto...) -> cl_int { return kError; };

template <std::size_t kLargest>
cl_mem allocateAtMost(cl_context context, cl_mem_flags flags, std::size_t size, void* host, cl_int* error) {
  if (size <= kLargest) return real.clCreateBuffer(context, flags, size, host, error);
  *error = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return nullptr;
}

void introduce(std::string_view fault, cl_icd_dispatch& calls) {
  if (fault == "no devices") calls.clGetDeviceIDs = kFail<CL_DEVICE_NOT_FOUND>;
  if (fault == "build") {
    calls.clBuildProgram = [](auto... arguments) -> cl_int {
      real.clBuildProgram(arguments...);  // So that there is a log to ask for.
      return CL_BUILD_PROGRAM_FAILURE;
    };
  }
  if (fault == "only 1.2") {
    calls.clBuildProgram = [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                              auto... callback) -> cl_int {
      const std::string given = options ? options : "";
      if (given.find("-cl-std=CL2") != std::string::npos || given.find("-cl-std=CL3") != std::string::npos)
        return CL_INVALID_BUILD_OPTIONS;
      return real.clBuildProgram(program, count, devices, (given + " -cl-std=CL1.2").c_str(), callback...);
    };
  }
  if (fault == "little memory at the launch") {
    static std::atomic<std::size_t> frameBytes = 0;  // Only the buffers for frames are read-only.
    calls.clCreateBuffer = [](cl_context context, cl_mem_flags flags, std::size_t size, auto... more) -> cl_mem {
      if ((flags & CL_MEM_READ_ONLY) != 0) frameBytes = size;
      return real.clCreateBuffer(context, flags, size, more...);
    };
    calls.clEnqueueNDRangeKernel = [](auto... arguments) -> cl_int {
      return frameBytes > 1 << 20 ? CL_MEM_OBJECT_ALLOCATION_FAILURE : real.clEnqueueNDRangeKernel(arguments...);
    };
  }
  if (fault == "no memory") calls.clCreateBuffer = allocateAtMost<0>;
  if (fault == "little memory") calls.clCreateBuffer = allocateAtMost<1 << 20>;
  if (fault == "hanging kernel") calls.clFinish = [](cl_command_queue) -> cl_int { return pause(); };
  if (fault == "mid-run") {
    calls.clEnqueueNDRangeKernel = [](auto... arguments) -> cl_int {
      static std::atomic<int> launches = 0;
      return ++launches > 20 && !isProbe() ? CL_INVALID_COMMAND_QUEUE : real.clEnqueueNDRangeKernel(arguments...);
    };
  }
  if (fault == "wrong results") {
    calls.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, cl_uint axes, const std::size_t* offset,
                                      auto... more) -> cl_int {
      const std::array<std::size_t, 3> slipped{32, 0, 0};
      return real.clEnqueueNDRangeKernel(queue, kernel, axes,
                                         nameOf(kernel) == "searchSmoothed" ? slipped.data() : offset, more...);
    };
  }
  if (fault == "crash in the molecules") {
    calls.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, auto... more) -> cl_int {
      if (isOfMolecules(kernel)) std::raise(SIGKILL);  // PoCL would catch a segmentation fault, to print a trace.
      return real.clEnqueueNDRangeKernel(queue, kernel, more...);
    };
  }
  if (fault == "endless compile of the molecules") {
    calls.clCreateProgramWithSource = [](cl_context context, cl_uint count, const char** texts,
                                         auto... more) -> cl_program {
      if (std::string_view(*texts).find(kMoleculesMark) != std::string_view::npos) {
        note("stuck");
        pause();
      }
      return real.clCreateProgramWithSource(context, count, texts, more...);
    };
  }
  if (fault == "no vectors") {
    calls.clGetDeviceInfo = [](cl_device_id device, cl_device_info what, auto... question) -> cl_int {
      return what == CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT ? poses::Question{question...}.number(cl_uint{1})
                                                         : real.clGetDeviceInfo(device, what, question...);
    };
  }
  if (fault == "no timers") {
    calls.clGetEventProfilingInfo = [](cl_event, cl_profiling_info, std::size_t, void* time, std::size_t*) -> cl_int {
      *static_cast<cl_ulong*>(time) = 0;
      return CL_SUCCESS;
    };
  }
}

void keepLog(cl_icd_dispatch& calls) {
  calls.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, auto... more) -> cl_int {
    note("launch " + nameOf(kernel));
    return real.clEnqueueNDRangeKernel(queue, kernel, more...);
  };
  calls.clEnqueueWriteBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocks, std::size_t offset,
                                  std::size_t size, auto... more) -> cl_int {
    note("upload " + std::to_string(size));
    return real.clEnqueueWriteBuffer(queue, buffer, blocks, offset, size, more...);
  };
  calls.clBuildProgram = [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                            auto... callback) -> cl_int {
    if (const char* log = std::getenv("FRAMEPEAK_TEST_LOG"); log && options) {
      const std::string text =
          std::string("// ") + options + '\n' + textOf(real.clGetProgramInfo, program, CL_PROGRAM_SOURCE);
      std::ofstream(log + std::to_string(std::hash<std::string>()(text)) + ".cl") << text;
    }
    return real.clBuildProgram(program, count, devices, options, callback...);
  };
}

using Lookup = void* (*)(const char*);

/// Every object of a driver begins with a pointer to one table of its functions.
Lookup load() {
  const std::string_view fault = std::getenv("FRAMEPEAK_TEST_DRIVER");
  note("load");
  if (fault == "crash") std::raise(SIGSEGV);
  if (fault == "hang") pause();

  const auto lookup =
      reinterpret_cast<Lookup>(dlsym(dlopen("libpocl.so.2", RTLD_NOW), "clGetExtensionFunctionAddress"));
  cl_platform_id platform = nullptr;
  reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(lookup("clIcdGetPlatformIDsKHR"))(1, &platform, nullptr);
  cl_icd_dispatch* calls = *reinterpret_cast<cl_icd_dispatch**>(platform);
  const std::uintptr_t intoPage = reinterpret_cast<std::uintptr_t>(calls) % getpagesize();
  mprotect(reinterpret_cast<char*>(calls) - intoPage, intoPage + sizeof real, PROT_READ | PROT_WRITE);
  real = *calls;
  keepLog(*calls);
  introduce(fault, *calls);
  pose(fault, *calls);
  return lookup;
}

}  // namespace

extern "C" void* clGetExtensionFunctionAddress(const char* name) {  // NOLINT(readability-inconsistent-*)
  static const Lookup lookup = load();
  return lookup(name);
}
