#pragma once

#include <optional>
#include <vector>

/// Estimates that a few wild values do not move.
namespace framepeak {

/// The value that `share` (below 1) of the others lie under. There must be one at least.
[[nodiscard]] double quantile(std::vector<double> values, double share);

/// The variance of the normal core of some values, given their squares. It is at least `least`.
[[nodiscard]] double coreVariance(const std::vector<double>& squares, double least);

/// variance = atZero + slope * light
struct VarianceLine {
  double atZero;
  double slope;
};

/// Fits squares of noise against the light above the darkest level. It gives nothing if all squares are 0.
[[nodiscard]] std::optional<VarianceLine> fitVariance(const std::vector<double>& light,
                                                      const std::vector<double>& squares);

}  // namespace framepeak
