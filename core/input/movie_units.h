#pragma once

#include "core/input/movie.h"
#include "core/model/units.h"

namespace framepeak {

/// What `movie` states, with the user's numbers in place of its own.
[[nodiscard]] Units unitsOf(const MovieInfo& movie, const UserCalibration& given = {});

}  // namespace framepeak
