#pragma once

#include <vector>

#include "core/model/event.h"
#include "core/model/frame_source.h"

namespace framepeak {

/// An event's fit beside the pixels that it was fitted to. Values are camera counts, in reading order.
struct EventPicture {
  Region area;
  std::vector<float> step;  ///< The mean of the lit frames minus that of the dark ones.
  std::vector<float> fit;
};

/// Reads the event's frames. Throws Error.
[[nodiscard]] EventPicture pictureOf(const Event& event, const FrameSource& movie);

}  // namespace framepeak
