#pragma once

#include "core/backends/backends.h"

namespace framepeak {

/// The one place where the backends are wired in. Without `useOpenCl`, no driver is ever loaded.
[[nodiscard]] Backends wireBackends(bool useOpenCl);

}  // namespace framepeak
