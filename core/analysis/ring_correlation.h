#pragma once

#include "core/analysis/estimate.h"
#include "core/analysis/experiment.h"

namespace framepeak {

inline constexpr double kResolvedCorrelation = 1. / 7;

/// The resolution in pixels: the finest period at which the pictures of two halves of the events still agree, by
/// Fourier ring correlation. The curve is the correlation by frequency, in periods a pixel, and its `fit` is smoothed.
[[nodiscard]] Estimate resolutionOf(const Experiment& experiment);

}  // namespace framepeak
