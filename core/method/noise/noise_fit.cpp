#include "core/method/noise/noise_fit.h"

#include <algorithm>
#include <cmath>

#include "core/method/maxima/detector.h"
#include "core/method/noise/robust.h"

namespace framepeak {
namespace {

/// Integer samples are never taken to be quieter than this, or every stray count in a dark frame would be an event.
constexpr double kLeastIntegerVariance = 0.5;

/// The second derivative along both axes, squared. For pure noise its mean is the variance of one pixel.
double roughness(const NoisePatch& patch) {
  const auto curvature = [&](int dy) { return double{patch.at(-1, dy)} - 2.0 * patch.at(0, dy) + patch.at(1, dy); };
  const double both = curvature(-1) - 2 * curvature(0) + curvature(1);
  return both * both / 36;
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
  for (const NoisePatch& patch : patches_) {
    brightness.push_back(patch.brightness);
    rough.push_back(roughness(patch));
  }
  darkest_ = quantile(brightness, 0.02);
  for (double& level : brightness) level = std::max(level - darkest_, 0.0);
  const std::optional<VarianceLine> line = fitVariance(brightness, rough);
  if (!line) return;  // As in a picture one pixel wide. The line stays flat.
  isRough_ = true;
  variance_ = line->atZero;
  slope_ = line->slope;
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
