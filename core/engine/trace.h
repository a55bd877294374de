#pragma once

#include "core/engine/engine.h"

namespace framepeak {

/// The mean of `area` in every frame of `movie`, which is read once. `area` must lie inside the picture. Throws Error.
[[nodiscard]] std::vector<double> traceOf(const FrameSource& movie, Region area, const RunControl& control = {});

}  // namespace framepeak
