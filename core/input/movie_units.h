#pragma once

#include "core/input/movie.h"
#include "core/model/units.h"

namespace framepeak {

/// What `movie` states, with the user's numbers in place of its own.
[[nodiscard]] Units unitsOf(const MovieInfo& movie, const UserCalibration& given = {});

// `countsPerPhoton` is that of an EventSummary. These give nothing if it is not known.

/// What the gain would be on an EMCCD, unless the noise is too low for one.
[[nodiscard]] std::optional<double> emccdGainInNoise(double countsPerPhoton);
/// A sentence that offers the gain which the noise shows.
[[nodiscard]] QString gainInNoise(double countsPerPhoton);
/// If the noise contradicts the gain in use, sentences that name the likely slip.
[[nodiscard]] QString doubtAboutGain(const MovieInfo& movie, const UserCalibration& given, double countsPerPhoton);

}  // namespace framepeak
