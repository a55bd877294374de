#include "core/method/maxima/detector.h"

#include <array>
#include <cmath>
#include <limits>

#include "core/method/maxima/pair_view.h"

namespace framepeak {
namespace {

constexpr float kLargestFloat = std::numeric_limits<float>::max();

/// The largest sum that is not above `limit`; beyond the range of sums it saturates.
SumBits sumAtMost(double limit, bool isFloat) {
  if (!isFloat) {
    using Int = std::numeric_limits<std::int32_t>;
    return static_cast<SumBits>(
        static_cast<std::int32_t>(std::clamp<double>(std::floor(limit), Int::min(), Int::max())));
  }
  auto sum = static_cast<float>(std::clamp<double>(limit, -kLargestFloat, kLargestFloat));
  if (sum > limit) sum = std::nextafter(sum, -INFINITY);
  // No score is subnormal, so the nearest threshold that is not one either separates the same scores.
  if (std::abs(sum) < std::numeric_limits<float>::min()) sum = sum < 0 ? -std::numeric_limits<float>::min() : 0.0F;
  return std::bit_cast<SumBits>(sum);
}

/// The threshold for `sum / divisor > threshold`. That division rounds, so the product is only a first guess.
SumBits fixedThreshold(double threshold, int divisor, bool isFloat) {
  double limit = std::clamp(threshold, -1e100, 1e100) * divisor;
  if (std::abs(threshold) < 1e100) {
    while (limit / divisor > threshold) limit = std::nextafter(limit, -HUGE_VAL);
    if (const double above = std::nextafter(limit, HUGE_VAL); above / divisor <= threshold) limit = above;
  }
  return sumAtMost(limit, isFloat);
}

/// Near an edge several weights fall on one repeated pixel, and their noise adds up in step.
double noiseGainAt(const Mask& mask, FrameShape shape, int x, int y) {
  std::array<std::array<double, 5>, 5> folded{};
  for (int dy = -mask.radius(); dy <= mask.radius(); ++dy) {
    for (int dx = -mask.radius(); dx <= mask.radius(); ++dx) {
      folded[std::clamp(y + dy, 0, shape.height - 1) - y + 2][std::clamp(x + dx, 0, shape.width - 1) - x + 2] +=
          mask.weight(dx, dy);
    }
  }
  double gain = 0;
  for (const auto& row : folded) {
    for (const double weight : row) gain += weight * weight;
  }
  return gain;
}

/// How much more variance each edge class has than the interior, on the noisier side of the picture.
auto edgeFactors(const Mask& mask, FrameShape shape) {
  std::array<double, std::size_t{Threshold::kEdgeClasses} * Threshold::kEdgeClasses> factors{};
  factors.fill(1);
  const double interior = std::max(noiseGain(mask), 1.0);
  for (const int y : {0, 1, 2, shape.height - 2, shape.height - 1}) {
    for (const int x : {0, 1, 2, shape.width - 2, shape.width - 1}) {
      if (!Region{0, 0, shape.width, shape.height}.contains(x, y)) continue;
      double& factor = factors[Threshold::edgeClass(y, shape.height) * Threshold::kEdgeClasses +
                               Threshold::edgeClass(x, shape.width)];
      factor = std::max(factor, noiseGainAt(mask, shape, x, y) / interior);
    }
  }
  return factors;
}

Threshold automaticThreshold(const Settings& settings, FrameShape shape, const NoiseLine& line) {
  Threshold threshold;
  threshold.origin =
      flushed(static_cast<float>(std::clamp<double>(line.darkest * kBrightnessWeight, -kLargestFloat, kLargestFloat)));

  // The bins start where the variance is 1/64 above its lowest, and reach up 32 octaves.
  const double lowest = std::max(0.0, line.slope * line.darkest + line.intercept);
  const double start = line.slope > 0 ? lowest / line.slope * kBrightnessWeight / 64 : 1;
  threshold.firstBin = std::bit_cast<int>(static_cast<float>(std::clamp(start, 1e-30, 1e28))) >> Threshold::kBinShift;

  std::vector<double> inside;
  for (int bin = 0; bin < Threshold::kBins; ++bin) {
    const int middle = ((threshold.firstBin + bin) << Threshold::kBinShift) + (1 << (Threshold::kBinShift - 1));
    const double variance = lowest + line.slope * std::bit_cast<float>(middle) / kBrightnessWeight;
    inside.push_back(settings.sigma * std::sqrt(variance) * settings.maxima.mask.divisor);
  }
  const auto factors = edgeFactors(settings.maxima.mask, shape);
  threshold.table.resize(factors.size() * Threshold::kBins);
  auto next = threshold.table.begin();
  for (const double factor : factors) {
    // Few classes differ, and a dragged slider asks for this table many times a second.
    const auto twin =
        threshold.table.begin() + (std::ranges::find(factors, factor) - factors.begin()) * Threshold::kBins;
    const auto sumOf = [&, scale = std::sqrt(factor)](double value) {
      return sumAtMost(value * scale, shape.isFloat());
    };
    next = twin < next ? std::copy_n(twin, Threshold::kBins, next) : std::ranges::transform(inside, next, sumOf).out;
  }
  // With lag 0 a threshold applies to the height above the background, which says nothing of the score itself.
  // Edges only raise a threshold.
  threshold.floor = sumAtMost(settings.maxima.lag == 0 ? -HUGE_VAL : std::ranges::min(inside), shape.isFloat());
  return threshold;
}

}  // namespace

double noiseGain(const Mask& mask) {
  return noiseGainAt(mask, {5, 5}, 2, 2);
}

Detector makeDetector(const Settings& settings, FrameShape shape, const std::optional<NoiseLine>& noise) {
  return {settings.maxima.mask,
          settings.direction,
          settings.maxima.neighbourhood,
          settings.maxima.radius,
          settings.regionOf(shape),
          settings.maxima.threshold
              ? Threshold{fixedThreshold(*settings.maxima.threshold, settings.maxima.mask.divisor, shape.isFloat())}
              : automaticThreshold(settings, shape, noise.value())};
}

}  // namespace framepeak
