#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "core/model/event.h"
#include "core/model/frame_source.h"

namespace framepeak {

/// The mean of some frames, without hot pixels, which can be read between its pixels.
class MeanPicture {
 public:
  /// Throws Error.
  MeanPicture(const FrameSource& movie, FrameRange frames);

  struct Point {
    float level = 0;
    float alongX = 0;
    float alongY = 0;

    [[nodiscard]] float steepness() const { return alongX * alongX + alongY * alongY; }
  };

  /// Reads the picture, blurred by a pixel, at whole pixels plus one shift.
  class Reader {
   public:
    Reader(const MeanPicture& picture, Shift shift) : picture_(picture), across_(shift.x), down_(shift.y) {}

    /// Nothing near the edge, or near a sample that is no number.
    [[nodiscard]] std::optional<Point> at(int x, int y) const;

   private:
    static constexpr int kTaps = 8;

    /// A Gaussian and its slope along one axis.
    struct Taps {
      explicit Taps(float shift);

      int first;
      std::array<float, kTaps> level{};
      std::array<float, kTaps> slope{};
    };

    const MeanPicture& picture_;
    Taps across_;
    Taps down_;
  };

  [[nodiscard]] FrameShape shape() const { return shape_; }
  /// No number outside the picture.
  [[nodiscard]] float pixel(int x, int y) const {
    const bool isInside = Region{0, 0, shape_.width, shape_.height}.contains(x, y);
    return isInside ? values_[static_cast<std::size_t>(y) * shape_.width + x] : NAN;
  }

 private:
  FrameShape shape_;
  std::vector<float> values_;
};

}  // namespace framepeak
