#pragma once

#include "core/backends/opencl/context.h"
#include "core/method/molecules/explainer.h"

namespace framepeak::opencl {

/// Runs kernels/molecules on `device`. It has queues of its own, so its backend may find maxima meanwhile, and it
/// compiles only when it is first prepared.
[[nodiscard]] std::unique_ptr<Explainer> explainerOn(DeviceInfo device, std::shared_ptr<ContextPool> contexts);

}  // namespace framepeak::opencl
