#pragma once

#include <cstdint>
#include <numbers>

#include "core/model/frame.h"

namespace framepeak {

/// A distance along x and y, in pixels.
struct Shift {
  float x = 0;
  float y = 0;

  bool operator==(const Shift&) const = default;
};

/// One row: one spell of one molecule's light. Lengths are in pixels, and light is in camera counts.
struct Event {
  /// A row depends on a bounded stretch of frames. One with this many detections was lit for at least that long.
  static constexpr int kMostDetections = 16;

  int frame = 0;  ///< The result frame: most of the step lies between this frame and the next.
  float x = 0;    ///< Where it lies in that frame, drift and all. The first pixel's centre is at 0.5.
  float y = 0;
  float width = 0;         ///< The standard deviation of the fitted Gaussian.
  float intensity = 0;     ///< The light of a whole lit frame, in camera counts. It is positive.
  float uncertainty = 0;   ///< The standard error of the position along one axis.
  float significance = 0;  ///< The step's height over its noise.
  bool rises = false;      ///< It lights up.
  FrameRange before;       ///< The fit is to the mean of these frames minus the mean of `after`.
  FrameRange after;
  float background = 0;       ///< What a pixel under the spot holds that is not its own, camera offset included.
  float backgroundNoise = 0;  ///< The standard deviation of that in one frame.
  int detections = 0;         ///< The frames that it was lit in, partly lit ones included.

  // The engine fills these in, so that an event alone gives its whole row.
  Shift correction;     ///< The drift in its frame if that is taken out, and else 0.
  float darkLevel = 0;  ///< See EventSummary.

  /// How far the pixel at its centre falls; negative if it lights up. A pixel's own size adds 1/12 to the variance.
  [[nodiscard]] float height() const {
    return (rises ? -intensity : intensity) / (2 * std::numbers::pi_v<float> * (width * width + 1.0F / 12));
  }
  [[nodiscard]] double correctedX() const { return double{x} - correction.x; }
  [[nodiscard]] double correctedY() const { return double{y} - correction.y; }

  bool operator==(const Event&) const = default;
};

/// What a run learnt about the molecules of a movie.
struct EventSummary {
  std::uint64_t count = 0;
  double spotWidth = 0;        ///< In pixels, as measured or given. It is 0 if there were no spots to measure.
  double countsPerPhoton = 0;  ///< The slope of the noise's variance over the light, or 0 if that is not known.
  double darkLevel = 0;        ///< The counts at which there is no light, as far as the noise shows it.
};

}  // namespace framepeak
