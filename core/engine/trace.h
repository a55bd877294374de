#pragma once

#include "core/engine/engine.h"

/// What is measured in the frames themselves. Each function reads the movie once, leaves out samples that are no
/// numbers, and throws Error.
namespace framepeak {

/// The mean of `area` in every frame. `area` must lie inside the picture.
[[nodiscard]] std::vector<double> traceOf(const FrameSource& movie, Region area, const RunControl& control = {});

/// In every frame, the light of a spot with the place and width of `event`, above the level around it. It follows
/// `drift`, which has a shift for each frame from the first, for as long as that lasts.
[[nodiscard]] std::vector<double> traceOf(const FrameSource& movie, const Event& event, std::span<const Shift> drift,
                                          const RunControl& control = {});

/// The mean of `frames` as floats: what an ordinary microscope would show.
[[nodiscard]] Frame widefieldOf(const FrameSource& movie, FrameRange frames, const RunControl& control = {});

}  // namespace framepeak
