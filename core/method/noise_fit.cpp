#include "core/method/noise_fit.h"

#include <algorithm>
#include <cmath>

#include "core/method/detector.h"

namespace framepeak {
namespace {

/// Integer samples are never taken to be quieter than this, or every stray count in a dark frame would be an event.
constexpr double kLeastIntegerVariance = 0.5;

double quantile(std::vector<double> values, double share) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

/// The second derivative along both axes, squared. For pure noise its mean is the variance of one pixel.
double roughness(const NoisePatch& patch) {
  const auto curvature = [&](int dy) { return double{patch.at(-1, dy)} - 2.0 * patch.at(0, dy) + patch.at(1, dy); };
  const double both = curvature(-1) - 2 * curvature(0) + curvature(1);
  return both * both / 36;
}

struct Line {
  double atZero;
  double slope;
};

/// One round of least squares for squared noise `y`, whose scatter is proportional to the line itself.
/// Outliers, such as hot pixels, are capped at four standard deviations.
Line refit(const Line& line, const std::vector<double>& x, const std::vector<double>& y) {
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

/// The variance of the normal core of some values, given their squares. It is at least `least`.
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

}  // namespace

NoiseFit::NoiseFit(NoiseSample sample, int lag, bool isFloat)
    : patches_(std::move(sample.patches)),
      lag_(lag),
      isFloat_(isFloat),
      isMostlyFlat_(std::ssize(patches_) < sample.tried / 10) {
  if (patches_.empty()) return;
  std::vector<double> brightness;
  std::vector<double> rough;
  double total = 0;
  for (const NoisePatch& patch : patches_) {
    brightness.push_back(patch.brightness);
    total += rough.emplace_back(roughness(patch));
  }
  darkest_ = quantile(brightness, 0.02);
  isRough_ = total > 0;
  if (!isRough_) return;  // As in a picture one pixel wide. The line stays flat.

  for (double& level : brightness) level = std::max(level - darkest_, 0.0);
  // Starting from a quantile keeps one absurd sample from setting the scale.
  const double typical = quantile(rough, 0.9);
  Line line{typical > 0 ? typical : total / static_cast<double>(rough.size()), 0};
  for (int round = 0; round < 10; ++round) line = refit(line, brightness, rough);
  variance_ = line.atZero;
  slope_ = line.slope;
}

NoiseLine NoiseFit::lineFor(const Mask& mask) const {
  const int reach = mask.radius();
  const double backgroundWeight = lag_ == 0 ? mask.weightSum() : 0;
  std::vector<double> squares;
  squares.reserve(patches_.size());
  for (const NoisePatch& patch : patches_) {
    double sum = -backgroundWeight * patch.brightness;
    const int* weight = mask.weights.data();
    for (int dy = -reach; dy <= reach; ++dy) {
      for (int dx = -reach; dx <= reach; ++dx) sum += *weight++ * double{patch.at(dx, dy)};
    }
    squares.push_back(sum * sum / (variance_ + slope_ * std::max(patch.brightness - darkest_, 0.0)));
  }

  const double divisorSquared = static_cast<double>(mask.divisor) * mask.divisor;
  // Half of what independent pixels would give: below that, the core is an artefact of rounding or of the cut-off.
  const double leastGain = isRough_ ? noiseGain(mask) / 2 : 0;
  // In a drawn movie without noise, the few patches that are not flat are the events themselves.
  const bool isMeasurable = !squares.empty() && !isMostlyFlat_;
  const double gain = (isMeasurable ? coreVariance(squares, leastGain) : 2 * leastGain) / divisorSquared;
  const double least = isFloat_ ? 0 : kLeastIntegerVariance * noiseGain(mask) / divisorSquared;
  const double slope = gain * slope_;
  return {slope, std::max(gain * variance_, least) - slope * darkest_, darkest_};
}

}  // namespace framepeak
