#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "core/model/device_info.h"
#include "core/model/frame.h"

namespace framepeak::opencl {

/// Asked before a program is first built in this process. It throws Error if that might crash the process.
using ProgramGuard = std::function<void(const DeviceInfo& device, const std::string& source, FrameShape shape,
                                        const std::stop_token& stop)>;

}  // namespace framepeak::opencl
