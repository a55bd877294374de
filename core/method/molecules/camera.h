#pragma once

#include <span>

#include "core/method/molecules/movie_box.h"

namespace framepeak {

/// What a glance at the samples tells: whether they have noise, are clipped, and where they saturate.
[[nodiscard]] Camera glanceAtCamera(std::span<const MovieBox> samples);

/// Adds how the noise grows with the light. The boxes must have been cut with `camera`.
[[nodiscard]] Camera measureNoise(std::span<const MovieBox> samples, Camera camera);

/// Allows for noise that neighbouring pixels share. The boxes must have been steadied with `camera`.
[[nodiscard]] Camera measureSharedNoise(std::span<const MovieBox> samples, Camera camera);

}  // namespace framepeak
