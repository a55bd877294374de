#pragma once

#include "core/model/device_info.h"

namespace framepeak::opencl {

/// Every device of every driver, with its data sheet. It loads the drivers into this process, and tests none.
[[nodiscard]] std::vector<DeviceInfo> listDevices();

}  // namespace framepeak::opencl
