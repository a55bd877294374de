#pragma once

#include <span>
#include <vector>

#include "core/model/event.h"

namespace framepeak {

/// The levels between which a site's `light` steps: a value for each frame from 0. It steps at each of the site's
/// `events`, which are in order, and wherever the light before one clearly steps the other way.
[[nodiscard]] std::vector<double> levelsOf(std::span<const double> light, std::span<const Event> events);

}  // namespace framepeak
