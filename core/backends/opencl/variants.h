#pragma once

#include "core/backends/backends.h"
#include "core/backends/opencl/kernel_variant.h"

namespace framepeak::opencl {

/// The released variants as users see them, from the plainest to the tuned one.
[[nodiscard]] std::vector<Variant> variants();

/// Throws a usage Error for an unknown name.
[[nodiscard]] KernelVariant variantCalled(const QString& name);

}  // namespace framepeak::opencl
