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

/// The light of a spot with the event's place and width in each of `frames`, background included, in camera counts.
/// At the event it steps by about the event's intensity. Throws Error.
[[nodiscard]] std::vector<double> lightOf(const Event& event, const FrameSource& movie, FrameRange frames);

}  // namespace framepeak
