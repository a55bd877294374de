#pragma once

#include "core/model/maximum.h"

namespace framepeak {

/// The top of a Gaussian through the profile along each axis, at most 0.75 pixels away. The profile is already
/// smoothed, which is what makes three points as good as a full fit.
[[nodiscard]] SubPixelOffset refine(const PeakProfile& profile, bool isFloat);

}  // namespace framepeak
