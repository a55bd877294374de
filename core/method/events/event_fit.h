#pragma once

#include <optional>
#include <span>

#include "core/method/events/candidates.h"
#include "core/model/event.h"

namespace framepeak {

/// How many frames apart two candidates or two events can be and still be one step.
inline constexpr int kSameStepReach = 3;

/// Those of the sorted `candidates` in `frames`, less the echoes: those whose step another shows with a shorter span.
[[nodiscard]] std::vector<Candidate> withoutEchoes(std::span<const Candidate> candidates, FrameRange frames,
                                                   float width);

/// Appends the events at a candidate: none if it is noise or no spot, and more than one if molecules overlap there.
void fitEvents(const Footage& footage, const Calibration& calibration, const Candidate& candidate, float sigma,
               std::vector<Event>& events);

/// Whether `better` is the same step as `event`, and the one of the two to keep.
[[nodiscard]] bool replaces(const Event& better, const Event& event, float width);

/// One spot of free width, from which the calibration learns what spots look like.
struct SpotSample {
  float significance = 0;
  float width = 0;
  float misfit = 0;
};

/// Nothing for a step that is weak, or a single pixel.
[[nodiscard]] std::optional<SpotSample> sampleSpot(const Footage& footage, const Calibration& calibration,
                                                   const Candidate& candidate);

}  // namespace framepeak
