#pragma once

#include <cstdint>

#include "core/model/frame.h"

namespace framepeak {

/// A distance along x and y, in pixels.
struct Shift {
  float x = 0;
  float y = 0;

  bool operator==(const Shift&) const = default;
};

/// One molecule going dark or lighting up: a step in the light of one spot. Lengths are in pixels.
struct Event {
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

  bool operator==(const Event&) const = default;
};

/// What a run learnt about the molecules of a movie.
struct EventSummary {
  std::uint64_t count = 0;
  double spotWidth = 0;  ///< In pixels, as measured or given. It is 0 if there were no spots to measure.
};

}  // namespace framepeak
