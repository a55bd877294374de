#pragma once

#include "core/method/molecules/movie_box.h"
#include "core/model/event.h"

namespace framepeak {

/// Appends an event for the start of a life and one for its end, as far as it has them and they are a molecule's.
void addEventsOf(const lives::FinishedLife& found, const MovieBox& box, const Calibration& calibration,
                 std::vector<Event>& events);

/// Those of `events`, which are sorted by frame, that lie in `frames`.
[[nodiscard]] inline std::span<const Event> eventsIn(std::span<const Event> events, FrameRange frames) {
  return {std::ranges::lower_bound(events, frames.first, {}, &Event::frame),
          std::ranges::lower_bound(events, frames.end(), {}, &Event::frame)};
}

}  // namespace framepeak
