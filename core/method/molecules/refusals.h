#pragma once

#include <span>

#include "core/method/molecules/movie_box.h"

/// Movies that are no sum of lives. Each function gives a sentence with the cause and the way out, or an empty one.
namespace framepeak {

/// From the frames alone: they were averaged, lasers take turns, or the camera's range is too small.
[[nodiscard]] QString faultOfFrames(std::span<const MovieBox> samples, const Camera& camera);

/// From the lives of the samples: they are wide patches that fit badly, as in a glowing cell.
[[nodiscard]] QString faultOfSpots(std::span<const lives::FinishedLife> clear);

/// From the same: the molecules do not stay in one place.
[[nodiscard]] QString faultOfLives(std::span<const lives::FinishedLife> clear, float width);

}  // namespace framepeak
