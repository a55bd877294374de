#pragma once

#include "core/analysis/curve_fit.h"
#include "core/analysis/estimate.h"

namespace framepeak {

inline constexpr double kWidthAtHalfHeight = 2.3548;  ///< Of a Gaussian, in standard deviations.

/// One Gaussian peak on a level, or two of one width. Lengths are in the unit of the profile's x.
struct PeakFit {
  Estimate width;     ///< At half height. Its curve is the fitted one, finely drawn in `fit`.
  Estimate distance;  ///< Between two peaks.
  std::vector<double> centres;
  double halfHeight = 0;  ///< Of the first peak, level included.
};

/// Fits `profile`, whose x rises and whose points are independent. It takes a second peak only if that is clearly
/// there. A dip is fitted like a peak.
[[nodiscard]] PeakFit fitPeaks(const Curve& profile, Scatter scatter);

}  // namespace framepeak
