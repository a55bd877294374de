#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <type_traits>

#include "core/method/maxima/detector.h"

namespace framepeak {

/// Float samples nearer to zero than this count as zero. All others are multiples of the smallest normal float, and so
/// is any sum of them: no subnormal ever arises, and devices that flush subnormals agree with those that do not.
inline constexpr float kSmallestSample = 0x1p-103F;

/// A brightness sum is this many times the mean that it stands for.
inline constexpr int kBrightnessWeight = 16;

[[nodiscard]] inline float flushed(float sample) {
  return std::abs(sample) < kSmallestSample ? 0.0F : sample;
}

/// The method at one pixel of one pair of frames, in plain scalar code. kernels/common/method.cl is its twin.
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
           std::bit_cast<Sum>(threshold.valueAt(shape, x, y, static_cast<float>(brightness)));
  }

  /// 16 times the mean of both frames right at a pixel, to which the noise line is fitted.
  [[nodiscard]] Sum lightSum(int x, int y) const {
    return later ? smoothed(earlier, x, y) + smoothed(later, x, y) : ringSum(earlier, x, y);
  }

  /// 16 times the brightness at which the line is read. It is taken on a ring, so that an event's own light does not
  /// raise its threshold; but a spot that stays lit in both frames counts in full.
  [[nodiscard]] Sum brightnessSum(int x, int y) const {
    if (!later) return ringSum(earlier, x, y);
    const Sum around = ringSum(earlier, x, y) + ringSum(later, x, y);
    const Sum lasting = 2 * std::min(smoothed(earlier, x, y), smoothed(later, x, y));
    return std::max(around, lasting);
  }

  /// The differences from 3 before a pixel to 3 after it, plus a column that makes each row a whole vector. Beyond the
  /// picture they are 0, since repeated edge pixels would pull a spot outwards; but with lag 0 that would be a cliff.
  [[nodiscard]] std::array<std::array<Sum, 8>, 7> windowAt(int x, int y) const {
    const Region picture{0, 0, shape.width, shape.height};
    const bool isClear = later && picture.contains(x - 3, y - 3) && picture.contains(x + 4, y + 3);
    std::array<std::array<Sum, 8>, 7> window{};
    for (int row = 0; row < 7; ++row) {
      const std::size_t start = index(x - 3, y + row - 3);
      if (isClear) {
        for (int i = 0; i < 8; ++i) window[row][i] = widen(earlier[start + i]) - widen(later[start + i]);
        continue;
      }
      for (int i = 0; i < 7; ++i) {
        if (!later || picture.contains(x + i - 3, y + row - 3)) window[row][i] = difference(x + i - 3, y + row - 3);
      }
    }
    return window;
  }

  /// Nine gauss5 sums, made by columns so that they share their work.
  [[nodiscard]] PeakProfile profile(Maximum maximum) const {
    auto d = windowAt(maximum.x, maximum.y);
    // A neighbour that switches the other way would push the spot aside.
    const bool isDip = std::bit_cast<Sum>(maximum.sum) < 0;
    for (int row = 0; later && row < 7; ++row) {
      for (Sum& value : d[row]) value = (value < 0) == isDip ? value : 0;
    }
    const auto smooth = [](Sum a, Sum b, Sum c, Sum e, Sum f) { return a + 4 * b + 6 * c + 4 * e + f; };
    PeakProfile sums{};
    for (int y = 0; y < 3; ++y) {
      std::array<Sum, 8> down{};
      for (int i = 0; i < 8; ++i) down[i] = smooth(d[y][i], d[y + 1][i], d[y + 2][i], d[y + 3][i], d[y + 4][i]);
      for (int x = 0; x < 3; ++x) {
        const Sum total = smooth(down[x], down[x + 1], down[x + 2], down[x + 3], down[x + 4]);
        sums[y][x] = std::bit_cast<SumBits>(isFinite(total) ? total : kNoScore);
      }
    }
    return sums;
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

  /// A neighbour that is not finite is replaced by the centre.
  [[nodiscard]] Sum sampleNear(const Sample* frame, int x, int y, int dx, int dy) const {
    const Sum value = widen(frame[index(x + dx, y + dy)]);
    return isFinite(value) ? value : widen(frame[index(x, y)]);
  }

  /// One frame under gauss3.
  [[nodiscard]] Sum smoothed(const Sample* frame, int x, int y) const {
    const auto row = [&](int dy) {
      return sampleNear(frame, x, y, -1, dy) + 2 * sampleNear(frame, x, y, 0, dy) + sampleNear(frame, x, y, 1, dy);
    };
    return row(-1) + 2 * row(0) + row(1);
  }

  [[nodiscard]] Sum ringSum(const Sample* frame, int x, int y) const {
    Sum total = 0;
    for (int along = -4; along < 4; along += 2) {
      total += sampleNear(frame, x, y, along, -4);
      total += sampleNear(frame, x, y, 4, along);
      total += sampleNear(frame, x, y, -along, 4);
      total += sampleNear(frame, x, y, -4, -along);
    }
    return total;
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
