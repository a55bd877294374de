// An OpenCL driver that lets PoCL do the work, and goes wrong in the way that FRAMEPEAK_TEST_FAULT names.
// Each process that loads it adds a byte to the file FRAMEPEAK_TEST_LOADS, if that is set.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>

namespace {

cl_icd_dispatch real;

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
      if (flags == CL_MEM_READ_ONLY) frameBytes = size;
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
      static std::atomic<int> launches = 0;  // The self-test needs only a few.
      return ++launches > 20 ? CL_INVALID_COMMAND_QUEUE : real.clEnqueueNDRangeKernel(arguments...);
    };
  }
  if (fault == "wrong results") {
    calls.clEnqueueWriteBuffer = [](cl_command_queue queue, cl_mem buffer, cl_bool blocks, std::size_t offset,
                                    std::size_t size, const void* from, auto... events) -> cl_int {
      const std::size_t slip = size > 100'000 ? 2 : 0;  // Frames arrive one pixel to the side.
      return real.clEnqueueWriteBuffer(queue, buffer, blocks, offset + slip, size - slip, from, events...);
    };
  }
}

using Lookup = void* (*)(const char*);

/// Every object of a driver begins with a pointer to one table of its functions.
Lookup load() {
  const std::string_view fault = std::getenv("FRAMEPEAK_TEST_FAULT");
  if (const char* log = std::getenv("FRAMEPEAK_TEST_LOADS")) std::ofstream(log, std::ios::app) << 'x';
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
  introduce(fault, *calls);
  return lookup;
}

}  // namespace

extern "C" void* clGetExtensionFunctionAddress(const char* name) {  // NOLINT(readability-inconsistent-*)
  static const Lookup lookup = load();
  return lookup(name);
}
