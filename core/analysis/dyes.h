#pragma once

#include <span>
#include <vector>

#include "core/model/event.h"

namespace framepeak {

/// Whether one of the event's frames was lit from start to end. Otherwise its intensity may be too low.
[[nodiscard]] inline bool hasWholeFrame(const Event& event) {
  return event.detections >= 3;
}

/// How many dyes went dark in each event, judged by its intensity: mostly 1, 2 for a step twice as high as usual, and 0
/// for one that is too faint to be a dye.
[[nodiscard]] std::vector<int> dyesIn(std::span<const Event> events);

}  // namespace framepeak
