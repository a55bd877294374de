#pragma once

#include <CL/opencl.hpp>

#include "core/base/error.h"
#include "core/base/rounding.h"

namespace framepeak::opencl {

/// The Error that users get for a failed OpenCL call.
[[nodiscard]] Error errorFor(const cl::Error& error, const QString& deviceName);

/// Waits for a command. If it failed, as when memory runs out only at the launch, the cl::Error says why.
void waitFor(const cl::Event& event);

/// The device behind an id from listDevices(). Throws a device Error if it is gone, or no longer has `name`.
[[nodiscard]] cl::Device deviceWithId(const QString& id, const QString& name = {});

}  // namespace framepeak::opencl
