#include "core/analysis/curve_fit.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "core/analysis/statistics.h"

namespace framepeak {
namespace {

using Matrix = std::vector<std::vector<double>>;

constexpr double kLeastCount = 1e-9;  // Keeps the weight of a point finite where none is expected.

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// By Gauss and Jordan's elimination, which needs no search for pivots in normal equations.
std::optional<Matrix> inverseOf(Matrix matrix, double damping) {
  const Matrix original = matrix;
  for (std::size_t i = 0; i < matrix.size(); ++i) matrix[i][i] *= 1 + damping;
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    const double pivot = std::exchange(matrix[i][i], 1.0);
    if (!(pivot > 1e-12 * original[i][i])) return {};
    for (double& value : matrix[i]) value /= pivot;
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row == i) continue;
      const double share = std::exchange(matrix[row][i], 0.0);
      for (std::size_t j = 0; j < matrix.size(); ++j) matrix[row][j] -= share * matrix[i][j];
    }
  }
  return matrix;
}

struct Problem {
  const CurveModel& model;
  std::span<const double> points;
  Scatter scatter;

  [[nodiscard]] CurveFit at(std::vector<double> unknowns) const {
    CurveFit fit{.unknowns = std::move(unknowns)};
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double seen = points[i];
      const double curve = fit.fitted.emplace_back(model(fit.unknowns, i));
      if (scatter == Scatter::Even) {
        fit.misfit += squared(seen - curve);
      } else if (curve < 0) {
        fit.misfit = HUGE_VAL;
      } else {
        fit.misfit += 2 * (curve - seen + (seen > 0 ? seen * std::log(seen / std::max(curve, kLeastCount)) : 0));
      }
    }
    return fit;
  }

  /// The normal equations' matrix, and for each unknown the curve's slope at each point times that point's weight.
  [[nodiscard]] std::pair<Matrix, Matrix> linearised(const CurveFit& fit) const {
    const std::size_t count = fit.unknowns.size();
    Matrix slopes(count);
    Matrix weighted(count);
    for (std::size_t u = 0; u < count; ++u) {
      std::vector<double> moved = fit.unknowns;
      const double step = 1e-7 * (1 + std::abs(moved[u]));
      moved[u] += step;
      for (std::size_t i = 0; i < points.size(); ++i) {
        const double slope = slopes[u].emplace_back((model(moved, i) - fit.fitted[i]) / step);
        weighted[u].push_back(scatter == Scatter::Even ? slope : slope / std::max(fit.fitted[i], kLeastCount));
      }
    }
    Matrix normal(count);
    for (std::size_t u = 0; u < count; ++u) {
      for (std::size_t v = 0; v < count; ++v) normal[u].push_back(dot(weighted[u], slopes[v]));
    }
    return {normal, weighted};
  }

  /// A better fit than `fit`, or none. `damping` rises until a step helps, and falls again once one has.
  [[nodiscard]] std::optional<CurveFit> improved(const CurveFit& fit, double& damping) const {
    const auto [normal, weighted] = linearised(fit);
    std::vector<double> left(points.size());
    std::ranges::transform(points, fit.fitted, left.begin(), std::minus());
    std::vector<double> downhill;
    for (const std::vector<double>& slopes : weighted) downhill.push_back(dot(slopes, left));
    while (damping < 1e8) {
      const std::optional<Matrix> inverse = inverseOf(normal, damping);
      if (!inverse) return {};
      std::vector<double> unknowns = fit.unknowns;
      for (std::size_t u = 0; u < unknowns.size(); ++u) unknowns[u] += dot((*inverse)[u], downhill);
      CurveFit next = at(std::move(unknowns));
      damping *= next.misfit < fit.misfit ? 0.1 : 10;
      if (next.misfit < fit.misfit) return next;
    }
    return {};
  }
};

}  // namespace

std::optional<CurveFit> fitCurve(const CurveModel& model, std::span<const double> points, std::vector<double> start,
                                 Scatter scatter) {
  constexpr int kMostSteps = 100;
  if (points.size() <= start.size()) return {};
  const Problem problem{model, points, scatter};
  CurveFit fit = problem.at(std::move(start));
  double damping = 1e-3;
  for (int step = 0; step < kMostSteps; ++step) {
    std::optional<CurveFit> next = problem.improved(fit, damping);
    if (!next) break;
    const bool hasSettled = next->misfit > (1 - 1e-10) * fit.misfit;
    fit = std::move(*next);
    if (hasSettled) break;
  }

  const auto [normal, weighted] = problem.linearised(fit);
  const std::optional<Matrix> covariance = inverseOf(normal, 0);
  if (!covariance || !std::isfinite(fit.misfit)) return {};
  const double variance =
      scatter == Scatter::Even ? fit.misfit / static_cast<double>(points.size() - normal.size()) : 1;
  for (std::size_t u = 0; u < normal.size(); ++u) {
    fit.errors.push_back(std::sqrt((*covariance)[u][u] * variance));
    std::vector<double>& pull = fit.pull.emplace_back(points.size());
    for (std::size_t v = 0; v < normal.size(); ++v) {
      for (std::size_t i = 0; i < points.size(); ++i) pull[i] += (*covariance)[u][v] * weighted[v][i];
    }
  }
  return fit;
}

}  // namespace framepeak
