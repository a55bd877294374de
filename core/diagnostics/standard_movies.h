#pragma once

#include <memory>

#include "core/model/frame_source.h"

// Small movies to test devices with. Only integers go into them, so no compiler or library can change them.
namespace framepeak {

/// Spots that last one frame, on an uneven, noisy background, with the extremes of the sample type among them.
[[nodiscard]] std::shared_ptr<const FrameSource> movieOfSpots(FrameShape shape, int frames);

/// A dozen blinking molecules of different widths, some close enough to overlap, under shot noise.
[[nodiscard]] std::shared_ptr<const FrameSource> movieOfMolecules(FrameShape shape, int frames);

}  // namespace framepeak
