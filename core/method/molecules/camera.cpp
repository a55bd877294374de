#include "core/method/molecules/camera.h"

#include <limits>

#include "core/method/molecules/probes.h"
#include "core/method/noise/robust.h"

namespace framepeak {
namespace {

/// A camera of 12 bits saturates far below what its files can hold, and then many samples share the highest value.
float ceilingOf(std::span<const MovieBox> samples, bool hasNoise) {
  constexpr int kMany = 12;
  constexpr int kLeastCeiling = 250;
  return visitSampleType(samples.front().type, [&]<class Sample>(Sample) -> float {
    if (std::is_floating_point_v<Sample>) return SPOILT;
    Sample highest = 0;
    std::ptrdiff_t atHighest = 0;
    for (const MovieBox& box : samples) {
      for (int plane = 0; plane < box.planeCount(); plane += 2) {
        for (int y = 0; y < box.tile.height; ++y) {
          const Sample* const row =
              reinterpret_cast<const Sample*>(box.pixels[plane].get()) + std::ptrdiff_t{y} * box.pitch;
          Sample top = 0;
          for (int x = 0; x < box.tile.width; ++x) top = std::max(top, row[x]);
          if (top < highest) continue;
          atHighest = (top > highest ? 0 : atHighest) + std::count(row, row + box.tile.width, top);
          highest = top;
        }
      }
    }
    return hasNoise && atHighest >= kMany && highest >= kLeastCeiling ? highest : std::numeric_limits<Sample>::max();
  });
}

/// How much a pixel changes at most from frame to frame, a few wild ones aside.
double rangeOf(std::span<const MovieBox> samples, const Camera& camera) {
  std::vector<double> changes{0};
  forEachProbe(samples, camera, 2, 24'000, true, [&](const Probe& probe) {
    const double change = std::abs(double{probe.squares[0][12]} - probe.squares[1][12]);
    if (change > 0) changes.push_back(change);
  });
  return quantile(changes, 0.995);
}

/// Where the background was cut off, most noise is hidden, and what sticks out comes in rare spikes. Those tell how
/// large it really is, and the middles of spots how it grows.
VarianceLine lineOfClipped(std::span<const MovieBox> samples, const Camera& camera, double atLeast) {
  constexpr double kOneDeviation = 0.68;
  std::vector<double> spikes;
  std::vector<std::pair<double, double>> spots;
  forEachProbe(samples, camera, 2, 24'000, true, [&](const Probe& probe) {
    const auto& [before, after] = std::tie(probe.squares[0], probe.squares[1]);
    const auto isCut = [&](float sample) { return sample <= camera.darkest; };
    const auto cut = std::ranges::count_if(before, isCut);
    if (cut > 5 && !isCut(before[12]) && isCut(after[12]))
      spikes.push_back((before[12] - camera.darkest) * (before[12] - camera.darkest));
    if (cut + std::ranges::count_if(after, isCut) > 16) return;
    const double rough = filtered(before, kRough) - filtered(after, kRough);
    spots.emplace_back((filtered(before, kMiddle) + filtered(after, kMiddle)) / 2 - camera.darkest, rough * rough / 2);
  });
  const double atZero = spikes.empty() ? atLeast : std::max(quantile(spikes, kOneDeviation), atLeast);
  double light = 1e-30;
  double added = 0;
  for (const auto& [level, square] : spots) {
    light += level;
    added += square - atZero;
  }
  return {atZero, std::max(added / light, 0.0)};
}

}  // namespace

Camera glanceAtCamera(std::span<const MovieBox> samples) {
  constexpr int kProbes = 128;
  constexpr double kFaintest = 1e-4;
  constexpr double kNoisyShare = 0.08;    // Of the pixels, that change from frame to frame.
  constexpr double kClippedShare = 0.35;  // Of those, that come to or leave the lowest value.
  // A drawn spot has a tail without end, but in floats only.
  const double least = samples.front().type == SampleType::Float32 ? kFaintest * rangeOf(samples, {}) : 0;
  std::vector<double> changing;
  std::vector<double> cutOff;
  for (const MovieBox& box : samples) {
    const Region middle{box.tile.width / 8, box.tile.height / 8, box.tile.width * 3 / 4, box.tile.height * 3 / 4};
    box.withSamples([&](const auto& at) {
      for (int plane = 0; plane + 1 < box.planeCount(); ++plane) {
        std::array<std::pair<float, float>, kProbes> pairs{};
        float lowest = INFINITY;
        for (int i = 0; i < kProbes; ++i) {
          const std::uint32_t bits = scramble(box.frames[plane] * kProbes + i);
          const auto x = static_cast<int>(middle.x + below(middle.width, bits));
          const auto y = static_cast<int>(middle.y + below(middle.height, scramble(bits)));
          pairs[i] = {at(plane, x, y), at(plane + 1, x, y)};
          lowest = std::min({lowest, pairs[i].first, pairs[i].second});
        }
        const auto shareOf = [&](auto&& holds) {
          return static_cast<double>(std::ranges::count_if(pairs, holds)) / kProbes;
        };
        const double changed = shareOf([&](const auto& pair) { return std::abs(pair.first - pair.second) > least; });
        if (changed == 0) continue;
        changing.push_back(changed);
        cutOff.push_back(shareOf([&](const auto& pair) { return (pair.first == lowest) != (pair.second == lowest); }) /
                         changed);
      }
    });
  }
  Camera camera{samples.front().type};
  camera.hasNoise = !changing.empty() && quantile(changing, 0.5) > kNoisyShare;
  camera.isClipped = camera.hasNoise && quantile(cutOff, 0.5) > kClippedShare;
  camera.ceiling = ceilingOf(samples, camera.hasNoise);
  return camera;
}

Camera measureNoise(std::span<const MovieBox> samples, Camera camera) {
  std::vector<double> light;
  std::vector<double> squares;

  forEachProbe(samples, camera, 2, 24'000, true, [&](const Probe& probe) {
    const auto& [before, after] = std::tie(probe.squares[0], probe.squares[1]);

    if (before == after && camera.hasNoise) return;  // Where nothing changes at all, there is padding.
    const double rough = filtered(before, kRough) - filtered(after, kRough);
    light.push_back((filtered(before, kMiddle) + filtered(after, kMiddle)) / 2);
    squares.push_back(rough * rough / 2);
  });

  // Rounding is noise too. Where there is no other to see, a hundredth of the largest change stands in for it.
  const double rounding = samples.front().type == SampleType::Float32 ? 1e-60 : 0.25;
  const double range = camera.hasNoise && !camera.isClipped ? 0 : rangeOf(samples, camera);
  VarianceLine line{std::max(rounding, range * range * 1e-4), 0};
  if (!light.empty()) {
    camera.darkest = static_cast<float>(quantile(light, 0.02));
    for (double& level : light) level = std::max(level - camera.darkest, 0.0);
    if (camera.isClipped || !camera.hasNoise) {
      line = lineOfClipped(samples, camera, line.atZero);
    } else if (const auto fitted = fitVariance(light, squares)) {
      line = {std::max(fitted->atZero, line.atZero), fitted->slope};
    }
  }
  camera.scale = static_cast<float>(1 / std::sqrt(line.atZero));
  camera.slope = static_cast<float>(line.slope) * camera.scale;
  return camera;
}

Camera measureSharedNoise(std::span<const MovieBox> samples, Camera camera) {
  constexpr std::size_t kFewest = 200;
  constexpr double kByChance = 1.15;  // Dim molecules add about this much.
  std::vector<double> levels;
  std::vector<double> squares;
  forEachProbe(samples, camera, 2, 8000, false, [&](const Probe& probe) {
    std::array<Square, 2> steadied{};
    for (int k = 0; k < 2; ++k) {
      for (int i = 0; i < 25; ++i) steadied[k][i] = probe.planes[k].gain * probe.squares[k][i] + probe.planes[k].offset;
    }
    const double change = filtered(steadied[0], kSmooth) - filtered(steadied[1], kSmooth);
    levels.push_back((filtered(steadied[0], kMiddle) + filtered(steadied[1], kMiddle)) / 2);
    squares.push_back(change * change / (2 * camera.varianceAt(static_cast<float>(levels.back()))));
  });
  if (levels.size() < kFewest || !camera.hasNoise) return camera;
  // Only the darker places count, since in a crowd the molecules would pass for noise.
  const double dark = quantile(levels, 0.33);
  std::vector<double> darkSquares;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (levels[i] <= dark) darkSquares.push_back(squares[i]);
  }
  if (const double excess = coreVariance(darkSquares, 1); excess > kByChance) {
    camera.excess = static_cast<float>(excess);
    camera.scale /= std::sqrt(camera.excess);
    camera.slope *= std::sqrt(camera.excess);
  }
  return camera;
}

}  // namespace framepeak
