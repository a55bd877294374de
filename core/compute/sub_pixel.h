#pragma once

#include "core/compute/backend.h"

namespace framepeak {

/// The vertex of a parabola through the profile along each axis. The profile is already smoothed, which is what makes
/// three points enough. An axis that shows no peak or dip gets the offset 0.
[[nodiscard]] SubPixelOffset refine(const PeakProfile& profile, bool isFloat);

}  // namespace framepeak
