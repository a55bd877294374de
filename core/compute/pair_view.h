#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <type_traits>

#include "core/compute/backend.h"
#include "core/compute/detector.h"

namespace framepeak {

/// Float samples nearer to zero than this count as zero. All others are multiples of the smallest normal float, and so
/// is any sum of them: no subnormal ever arises, and devices that flush subnormals agree with those that do not.
inline constexpr float kSmallestSample = 0x1p-103F;

/// A brightness sum is this many times the mean that it stands for.
inline constexpr int kBrightnessWeight = 16;

[[nodiscard]] inline float flushed(float sample) {
  return std::abs(sample) < kSmallestSample ? 0.0F : sample;
}

/// The method at one pixel of one pair of frames, in plain scalar code. kernels/method.cl is its twin.
template <class Sample>
struct PairView {
  static constexpr bool kIsFloat = std::is_floating_point_v<Sample>;
  using Sum = std::conditional_t<kIsFloat, float, std::int32_t>;
  /// Below every real score: it marks sums that are not finite, and places outside the picture.
  static constexpr Sum kNoScore = kIsFloat ? -std::numeric_limits<Sum>::infinity() : std::numeric_limits<Sum>::min();

  const Sample* earlier;
  const Sample* later;  ///< Null with lag 0.
  FrameShape shape;

  /// Step 1. Outside the picture, edge pixels repeat.
  [[nodiscard]] Sum difference(int x, int y) const {
    const std::size_t i = index(x, y);
    return later ? widen(earlier[i]) - widen(later[i]) : widen(earlier[i]);
  }

  /// Step 2, in reading order.
  [[nodiscard]] Sum sum(const Mask& mask, int x, int y) const {
    const int reach = mask.radius();
    const int* weight = mask.weights.data();
    Sum total = 0;
    for (int dy = -reach; dy <= reach; ++dy) {
      for (int dx = -reach; dx <= reach; ++dx, ++weight) {
        if (*weight != 0) total += static_cast<Sum>(*weight) * difference(x + dx, y + dy);
      }
    }
    return total;
  }

  /// Step 3.
  [[nodiscard]] static Sum score(Sum sum, Direction direction) {
    if (!isFinite(sum)) return kNoScore;
    return direction == Direction::Falling ? sum : direction == Direction::Rising ? -sum : std::abs(sum);
  }

  /// Step 4. `scoreAt(x, y)` is asked only about pixels inside the picture.
  template <class ScoreAt>
  [[nodiscard]] bool isMaximum(const Detector& detector, int x, int y, const ScoreAt& scoreAt) const {
    const Sum centre = scoreAt(x, y);
    for (int ny = std::max(y - detector.radius, 0); ny <= std::min(y + detector.radius, shape.height - 1); ++ny) {
      const int reach = ny == y || detector.neighbourhood == Neighbourhood::Square ? detector.radius : 0;
      for (int nx = std::max(x - reach, 0); nx <= std::min(x + reach, shape.width - 1); ++nx) {
        const bool comesBefore = ny < y || (ny == y && nx < x);
        if (comesBefore ? scoreAt(nx, ny) >= centre : scoreAt(nx, ny) > centre) return false;
      }
    }
    return true;
  }

  /// Step 5.
  [[nodiscard]] bool clearsThreshold(const Detector& detector, int x, int y, Sum sum) const {
    const Threshold& threshold = detector.threshold;
    if (score(sum, detector.direction) <= std::bit_cast<Sum>(threshold.floor)) return false;
    if (!threshold.isAutomatic()) return true;

    const Sum brightness = brightnessSum(x, y);
    if (!later) sum -= backgroundSum(brightness, detector.mask.weightSum());
    return score(sum, detector.direction) >
           std::bit_cast<Sum>(threshold.cutAt(shape, x, y, static_cast<float>(brightness)));
  }

  /// 16 times the brightness that the noise follows: both frames under gauss3, or with lag 0 a ring around the spot.
  [[nodiscard]] Sum brightnessSum(int x, int y) const {
    const auto light = [this](int px, int py) {
      const std::size_t i = index(px, py);
      return later ? widen(earlier[i]) + widen(later[i]) : widen(earlier[i]);
    };
    Sum total = 0;
    const auto add = [&](int weight, int dx, int dy) {
      const Sum value = light(x + dx, y + dy);
      total += static_cast<Sum>(weight) * (isFinite(value) ? value : light(x, y));
    };
    if (later) {
      for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) add((2 - std::abs(dx)) * (2 - std::abs(dy)), dx, dy);
      }
    } else {
      for (int step = -4; step < 4; step += 2) {
        add(1, step, -4);
        add(1, 4, step);
        add(1, -step, 4);
        add(1, -4, -step);
      }
    }
    return total;
  }

  /// Five gauss3 sums, made by rows so that they share their work.
  [[nodiscard]] PeakProfile profile(int x, int y) const {
    const auto smooth = [](Sum a, Sum b, Sum c) { return a + 2 * b + c; };
    std::array<std::array<Sum, 3>, 5> rows{};
    for (int row = 0; row < 5; ++row) {
      std::array<Sum, 5> d{};
      for (int column = 0; column < 5; ++column) d[column] = difference(x + column - 2, y + row - 2);
      rows[row] = {smooth(d[0], d[1], d[2]), smooth(d[1], d[2], d[3]), smooth(d[2], d[3], d[4])};
    }
    const auto at = [&](int dx, int dy) {
      const Sum total = smooth(rows[dy + 1][dx + 1], rows[dy + 2][dx + 1], rows[dy + 3][dx + 1]);
      return std::bit_cast<SumBits>(isFinite(total) ? total : kNoScore);
    };
    return {at(0, 0), at(-1, 0), at(1, 0), at(0, -1), at(0, 1)};
  }

  [[nodiscard]] double rms(Region region) const {
    std::conditional_t<kIsFloat, double, std::int64_t> squares = 0;
    std::int64_t count = 0;
    for (int y = region.y; y < region.bottom(); ++y) {
      for (int x = region.x; x < region.right(); ++x) {
        if (const Sum value = difference(x, y); isFinite(value)) {
          squares += static_cast<decltype(squares)>(value) * value;
          ++count;
        }
      }
    }
    return rootMeanSquare(static_cast<double>(squares), count);
  }

  [[nodiscard]] static bool isFinite(Sum value) { return !kIsFloat || std::isfinite(value); }

 private:
  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(std::clamp(y, 0, shape.height - 1)) * shape.width +
           std::clamp(x, 0, shape.width - 1);
  }

  [[nodiscard]] static Sum widen(Sample sample) {
    if constexpr (kIsFloat) {
      return flushed(sample);
    } else {
      return sample;
    }
  }

  /// The sum that a flat picture of this brightness would give.
  [[nodiscard]] static Sum backgroundSum(Sum brightness, int weightSum) {
    if constexpr (kIsFloat) {
      return flushed(brightness * (static_cast<float>(weightSum) / kBrightnessWeight));
    } else {
      return static_cast<Sum>(std::int64_t{brightness} * weightSum / kBrightnessWeight);
    }
  }
};

/// Calls `visitor` with the PairView of the right type. `later` is null with lag 0.
template <class Visitor>
decltype(auto) visitPair(FrameShape shape, const std::byte* earlier, const std::byte* later, Visitor&& visitor) {
  return visitSampleType(shape.type, [&]<class Sample>(Sample) {
    return visitor(
        PairView<Sample>{reinterpret_cast<const Sample*>(earlier), reinterpret_cast<const Sample*>(later), shape});
  });
}

}  // namespace framepeak
