#include "core/method/events/camera.h"

#include <limits>

#include "core/base/hash.h"
#include "core/method/noise/robust.h"

namespace framepeak {
namespace {

/// Calls `visit(earlier, later, frame, burst)`, with pointers to samples, for each sound pair of the usual bursts.
template <class Visit>
void forEachPair(Bursts& bursts, const Camera& camera, Visit&& visit) {
  const Calibration known{camera};
  for (int i = 0; i < bursts.usualCount(); ++i) {
    const Footage& burst = bursts.get(i, known);
    for (const int frame : Bursts::soundPairs(burst)) {
      visitSampleType(burst.shape().type, [&]<class Sample>(Sample) {
        visit(reinterpret_cast<const Sample*>(burst.shot(frame).pixels),
              reinterpret_cast<const Sample*>(burst.shot(frame + 1).pixels), frame, burst);
      });
    }
  }
}

std::size_t randomPixel(Region area, int width, std::uint32_t key) {
  const std::uint32_t bits = scramble(key);
  return static_cast<std::size_t>(area.y + below(area.height, bits)) * width + area.x +
         below(area.width, scramble(bits));
}

/// Fills in all that a glance at the values tells. Returns the level at which pixels are saturated.
double glanceAt(Bursts& bursts, Camera& camera) {
  constexpr int kProbes = 256;
  const FrameShape shape = bursts.shape();
  const Region middle{shape.width / 8, shape.height / 8, shape.width - shape.width / 4,
                      shape.height - shape.height / 4};
  std::vector<double> changing;
  std::vector<double> cutOff;
  double ceiling = HUGE_VAL;
  double highest = -HUGE_VAL;
  int atHighest = 0;
  forEachPair(bursts, {}, [&]<class Sample>(const Sample* earlier, const Sample* later, int frame, const Footage&) {
    if constexpr (std::is_integral_v<Sample>) {
      ceiling = std::numeric_limits<Sample>::max();
      // A camera of 12 bits saturates far below what its files can hold, and then many pixels share the highest value.
      if (frame % 4 == 0) {
        Sample top = earlier[0];
        for (std::size_t i = 0; i < shape.pixels(); ++i) top = std::max(top, earlier[i]);
        if (top > highest) atHighest = 0;
        if (top >= highest) atHighest += static_cast<int>(std::count(earlier, earlier + shape.pixels(), top));
        highest = std::max<double>(highest, top);
      }
    }
    std::array<std::size_t, kProbes> probes{};
    Sample lowest = std::numeric_limits<Sample>::max();
    for (int i = 0; i < kProbes; ++i) {
      probes[i] = randomPixel(middle, shape.width, static_cast<std::uint32_t>(frame) * kProbes + i);
      lowest = std::min({lowest, earlier[probes[i]], later[probes[i]]});
    }
    const auto shareOf = [&](auto&& holds) {
      return static_cast<double>(std::ranges::count_if(probes, holds)) / kProbes;
    };
    const double changed = shareOf([&](std::size_t i) { return earlier[i] != later[i]; });
    if (changed == 0) return;
    changing.push_back(changed);
    cutOff.push_back(shareOf([&](std::size_t i) { return (earlier[i] == lowest) != (later[i] == lowest); }));
  });
  camera.hasNoise = !changing.empty() && quantile(changing, 0.5) > 0.08;
  camera.isClipped = camera.hasNoise && quantile(cutOff, 0.5) > 0.06;
  return camera.hasNoise && atHighest >= 12 && highest >= 250 ? highest : ceiling;
}

/// The light at some pixels, and the square of their noise.
struct NoiseProbes {
  std::vector<double> light;
  std::vector<double> squares;

  /// Spots are smooth and noise is not, so the fourth derivative along both axes sees noise alone.
  template <class Sample>
  void add(const Sample* earlier, const Sample* later, int width, double ceiling) {
    constexpr std::array<double, 5> kRough{1, -4, 6, -4, 1};
    constexpr std::array<double, 5> kNear{0, 1, 2, 1, 0};
    double rough = 0;
    double level = 0;
    double top = -HUGE_VAL;
    for (int y = 0; y < 5; ++y) {
      for (int x = 0; x < 5; ++x) {
        const double first = earlier[(y - 2) * width + x - 2];
        const double second = later[(y - 2) * width + x - 2];
        rough += kRough[y] * kRough[x] * (first - second);
        level += kNear[y] * kNear[x] * (first + second);
        top = std::max(top, std::max(first, second));
      }
    }
    // Where nothing changes at all, there is padding.
    if (!std::isfinite(rough) || top >= ceiling || (rough == 0 && *earlier == *later)) return;
    light.push_back(level / 32);
    squares.push_back(rough * rough / (2 * 70 * 70));
  }
};

}  // namespace

Camera measureCamera(Bursts& bursts) {
  constexpr int kProbes = 40'000;
  const FrameShape shape = bursts.shape();
  Camera camera;
  const double ceiling = glanceAt(bursts, camera);

  NoiseProbes probes;
  double range = 0;
  const int perPair = kProbes / bursts.usualCount() / (Bursts::kFrames - 1);
  forEachPair(bursts, camera, [&](const auto* earlier, const auto* later, int frame, const Footage& burst) {
    const Region valid = burst.pairAt(frame).valid;
    const Region inner{valid.x + 2, valid.y + 2, valid.width - 4, valid.height - 4};
    if (inner.width < 1 || inner.height < 1) return;
    const auto lightAt = [&](std::size_t i) {
      return 1.0 * earlier[i - 1] + earlier[i + 1] + later[i - 1] + later[i + 1];
    };
    std::uint32_t key = scramble(frame);
    for (int i = 0; i < perPair; ++i) {
      std::size_t pixel = randomPixel(inner, shape.width, key++);
      // The slope needs bright pixels, which are rare, so every fourth probe is the brightest of several.
      for (int tried = 0; i % 4 == 0 && tried < 12; ++tried) {
        const std::size_t other = randomPixel(inner, shape.width, key++);
        if (lightAt(other) > lightAt(pixel)) pixel = other;
      }
      probes.add(earlier + pixel, later + pixel, shape.width, ceiling);
      if (const double change = std::abs(1.0 * earlier[pixel] - later[pixel]); std::isfinite(change)) {
        range = std::max(range, change);
      }
    }
  });

  // Rounding is noise too. In a drawn movie of floats, a hundredth of the largest change stands in for it.
  VarianceLine line{!shape.isFloat() ? 0.25 : range > 0 && !camera.hasNoise ? range * range * 1e-4 : 1e-60, 0};
  double darkest = 0;
  if (!probes.light.empty()) {
    darkest = quantile(probes.light, 0.02);
    for (double& level : probes.light) level = std::max(level - darkest, 0.0);
    if (const auto fitted = fitVariance(probes.light, probes.squares); fitted && camera.hasNoise) {
      line = {std::max(fitted->atZero, line.atZero), fitted->slope};
    }
  }
  camera.scale = static_cast<float>(1 / std::sqrt(line.atZero));
  camera.darkest = static_cast<float>(darkest) * camera.scale;
  camera.slope = static_cast<float>(line.slope) * camera.scale;
  camera.ceiling = static_cast<float>(ceiling) * camera.scale;
  return camera;
}

}  // namespace framepeak
