#pragma once

#include <optional>

#include "core/method/events/candidates.h"
#include "core/method/events/patch.h"

namespace framepeak {

/// The picture of a step in a spot's light: the mean of the lit frames minus the mean of the dark ones.
struct Step {
  static constexpr int kMostFrames = 6;  ///< On each side, besides the frame in which the molecule switched.

  Region area;
  FrameRange before;
  FrameRange after;
  Patch light;
  Patch weight;  ///< 1 / variance, and 0 at pixels that say nothing.

  /// The frames that the steps of `frames` may look at.
  [[nodiscard]] static FrameRange framesFor(FrameRange frames) {
    return {frames.first - kMostFrames, frames.count + 2 * kMostFrames + 1};
  }
};

/// Takes as many frames on each side as show the spot unchanged. Gives nothing if the step is plainly below `least`
/// standard deviations.
[[nodiscard]] std::optional<Step> measureStep(const Footage& footage, const Calibration& calibration,
                                              const Candidate& candidate, float least);

/// The step over the noise that independent pixels would give it, with exactly the candidate's span on each side.
/// Gives nothing where frames or pixels are missing.
[[nodiscard]] std::optional<float> plainScore(const Footage& footage, const Calibration& calibration,
                                              const Candidate& candidate);

}  // namespace framepeak
