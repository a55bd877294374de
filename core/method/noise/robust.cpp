#include "core/method/noise/robust.h"

#include <algorithm>
#include <numeric>

namespace framepeak {
namespace {

/// One round of least squares for squared noise `y`, whose scatter is proportional to the line itself.
/// Outliers, such as hot pixels, are capped at four standard deviations.
VarianceLine refit(const VarianceLine& line, const std::vector<double>& x, const std::vector<double>& y) {
  double sum = 0;
  double sumX = 0;
  double sumXX = 0;
  double sumY = 0;
  double sumXY = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double expected = line.atZero + line.slope * x[i];
    const double weight = 1 / (expected * expected);
    const double capped = std::min(y[i], 16 * expected);
    sum += weight;
    sumX += weight * x[i];
    sumXX += weight * x[i] * x[i];
    sumY += weight * capped;
    sumXY += weight * x[i] * capped;
  }
  const double spread = sum * sumXX - sumX * sumX;
  // Noise never falls with brightness; a narrow range of brightness can make it seem to.
  const double slope = spread > 0 ? std::max(0.0, (sum * sumXY - sumX * sumY) / spread) : 0;
  return {std::max((sumY - slope * sumX) / sum, line.atZero / 4), slope};
}

}  // namespace

double quantile(std::vector<double> values, double share) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

double coreVariance(const std::vector<double>& squares, double least) {
  constexpr double kMedianSquare = 0.4549;      // Of a standard normal value.
  constexpr double kReach = 2.5;                // Standard deviations.
  constexpr double kVarianceInReach = 0.91126;  // Of a standard normal value that lies within that reach.
  double variance = std::max(quantile(squares, 0.5) / kMedianSquare, least);
  for (int round = 0; round < 6; ++round) {
    double sum = 0;
    int count = 0;
    for (const double square : squares) {
      const bool inside = square <= kReach * kReach * variance;
      sum += inside ? square : 0;
      count += inside ? 1 : 0;
    }
    variance = std::max(sum / std::max(count, 1) / kVarianceInReach, least);
  }
  return variance;
}

std::optional<VarianceLine> fitVariance(const std::vector<double>& light, const std::vector<double>& squares) {
  const double total = std::accumulate(squares.begin(), squares.end(), 0.0);
  if (!(total > 0)) return std::nullopt;
  // Starting from a quantile keeps one absurd sample from setting the scale.
  const double typical = quantile(squares, 0.9);
  VarianceLine line{typical > 0 ? typical : total / static_cast<double>(squares.size()), 0};
  for (int round = 0; round < 10; ++round) line = refit(line, light, squares);
  return line;
}

}  // namespace framepeak
