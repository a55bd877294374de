#pragma once

#include "core/method/molecules/movie_box.h"

namespace framepeak {

/// Measures how the lamp and the stage change from plane to plane, and sets the planes of `box` to undo that. Where the
/// whole picture jumps, it ends a shot.
///
/// The molecules' own light must never pass for the lamp's. So each change is measured twice, in the left and in the
/// right half of the tile, and counts only in a box where the two agree.
void steady(MovieBox& box, const Camera& camera);

}  // namespace framepeak
