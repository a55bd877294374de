#pragma once

#include <span>

#include "core/analysis/estimate.h"

namespace framepeak {

/// The time constant, in frames, with which `light` fades towards a level. It has a value for each frame; those that
/// are no numbers are left out. The fit starts where the light has come on. The curve's x counts frames from 0.
[[nodiscard]] Estimate decayOf(std::span<const double> light);

}  // namespace framepeak
