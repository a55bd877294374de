// Has PoCL's devices answer as laptops' GPUs do. The answers are those of each driver's source.
#pragma once

#include <CL/cl_icd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>
#include <vector>

namespace poses {

struct Gpu {
  const char* name;
  const char* platform;
  cl_uint computeUnits;
  cl_ulong memory;
  cl_bool isUnified;
  const char* boardName = nullptr;  ///< With cl_amd_device_attribute_query.
};

/// Each driver's objects begin like this.
struct Platform {
  const cl_icd_dispatch* calls;
  const char* name;
};

inline cl_icd_dispatch pocl;
inline std::vector<Gpu> gpus;  ///< One for each of PoCL's devices, which POCL_DEVICES can multiply.
inline std::array<Platform, 2> platforms;

inline std::size_t indexOf(cl_device_id device) {
  std::array<cl_device_id, 2> all{};
  cl_platform_id platform = nullptr;
  pocl.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr);
  pocl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, all.size(), all.data(), nullptr);
  return device == all[0] ? 0 : 1;
}

/// The last three arguments of every call that asks for something.
struct Question {
  std::size_t room;
  void* value;
  std::size_t* size;

  [[nodiscard]] cl_int bytes(const void* answer, std::size_t length) const {
    if (value && room < length) return CL_INVALID_VALUE;
    if (value) std::memcpy(value, answer, length);
    if (size) *size = length;
    return CL_SUCCESS;
  }
  [[nodiscard]] cl_int text(const char* answer) const { return bytes(answer, std::strlen(answer) + 1); }
  template <class Number>
  [[nodiscard]] cl_int number(Number answer) const {
    return bytes(&answer, sizeof(Number));
  }
};

inline cl_int deviceInfo(cl_device_id device, cl_device_info what, std::size_t room, void* value, std::size_t* size) {
  constexpr cl_device_info kBoardNameAmd = 0x4038;
  const Gpu& gpu = gpus.at(indexOf(device));
  const Question question{room, value, size};
  switch (what) {
    case CL_DEVICE_TYPE:
      return question.number(cl_device_type{CL_DEVICE_TYPE_GPU});
    case CL_DEVICE_NAME:
      return question.text(gpu.name);
    case CL_DEVICE_PLATFORM:
      return question.number<void*>(&platforms.at(indexOf(device)));
    case CL_DEVICE_MAX_COMPUTE_UNITS:
      return question.number(gpu.computeUnits);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
      return question.number(gpu.memory);
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
      return question.number(gpu.isUnified);
    case CL_DEVICE_EXTENSIONS:
      return question.text(gpu.boardName ? "cl_amd_device_attribute_query" : "");
    case kBoardNameAmd:
      return gpu.boardName ? question.text(gpu.boardName) : CL_INVALID_VALUE;
    default:
      return pocl.clGetDeviceInfo(device, what, room, value, size);
  }
}

inline cl_int platformInfo(cl_platform_id platform, cl_platform_info what, std::size_t room, void* value,
                           std::size_t* size) {
  for (const Platform& posing : platforms) {
    if (static_cast<const void*>(platform) == &posing) return Question{room, value, size}.text(posing.name);
  }
  return pocl.clGetPlatformInfo(platform, what, room, value, size);
}

/// It offers no binaries, which PoCL would need long to make.
inline cl_int programInfo(cl_program program, cl_program_info what, std::size_t room, void* value, std::size_t* size) {
  if (what == CL_PROGRAM_BINARY_SIZES) return Question{room, value, size}.number(std::size_t{0});
  return what == CL_PROGRAM_BINARIES ? CL_SUCCESS : pocl.clGetProgramInfo(program, what, room, value, size);
}

}  // namespace poses

inline void pose(std::string_view name, cl_icd_dispatch& calls) {
  using namespace poses;
  constexpr cl_ulong kGiB = 1 << 30;
  if (name == "Radeon under Windows") {
    gpus = {{"AMD Radeon(TM) 680M", "OpenCLOn12", 1, 8 * kGiB, CL_TRUE},
            {"gfx1035", "AMD Accelerated Parallel Processing", 6, 6 * kGiB, CL_TRUE, "AMD Radeon(TM) 680M"}};
  }
  if (name == "Radeon under Mesa") {
    gpus = {{"AMD Radeon Graphics (renoir, LLVM 15.0.7, DRM 3.49, 6.1.0)", "rusticl", 7, 4 * kGiB, CL_FALSE}};
  }
  if (name == "graphics card")
    gpus = {{"gfx1032", "AMD Accelerated Parallel Processing", 14, 8 * kGiB, CL_FALSE, "AMD Radeon RX 6600"}};
  if (gpus.empty()) return;
  pocl = calls;
  for (std::size_t i = 0; i < gpus.size(); ++i) platforms.at(i) = {&calls, gpus[i].platform};
  calls.clGetDeviceInfo = deviceInfo;
  calls.clGetPlatformInfo = platformInfo;
  calls.clGetProgramInfo = programInfo;
}
