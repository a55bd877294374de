#pragma once

#include "core/model/device_info.h"

namespace framepeak::opencl {

/// Every device of every driver, with its data sheet. It loads the drivers into this process, and tests none.
[[nodiscard]] std::vector<DeviceInfo> listDevices();

/// The names of the platforms that have no device.
[[nodiscard]] QStringList emptyPlatforms();

/// Compiles and runs a kernel of one line, as a sign of life. Returns whether the device's timers gave it a time that
/// can be true. Throws Error.
[[nodiscard]] bool runSmallestKernel(const DeviceInfo& info);

}  // namespace framepeak::opencl
