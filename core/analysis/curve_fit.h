#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace framepeak {

/// How measured values scatter about the true curve.
enum class Scatter {
  Even,    ///< All by the same amount, which the fit finds out.
  Counts,  ///< As counts do: the variance is the value.
};

/// The curve's value at point number `point`. The unknowns should be scaled to sizes near 1.
using CurveModel = std::function<double(std::span<const double> unknowns, std::size_t point)>;

/// The most likely curve through some points.
struct CurveFit {
  std::vector<double> unknowns;
  std::vector<double> errors;  ///< Standard errors, if the points are independent.
  /// `pull[u][i]` is how far unknown u moves if point i rises by 1. It gives the errors of points that are not
  /// independent.
  std::vector<std::vector<double>> pull;
  std::vector<double> fitted;
  double misfit = 0;  ///< The sum of squares, or for counts the deviance, which is a χ².
};

/// Levenberg and Marquardt's search from `start`. It gives nothing if the points leave an unknown open.
[[nodiscard]] std::optional<CurveFit> fitCurve(const CurveModel& model, std::span<const double> points,
                                               std::vector<double> start, Scatter scatter);

}  // namespace framepeak
