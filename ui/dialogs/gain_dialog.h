#pragma once

#include "core/input/movie_units.h"

class QWidget;

namespace framepeak {

/// Asks for a data sheet's numbers, and offers the gain that the noise shows if `countsPerPhoton` is above 0.
/// Returns `given` with the new gain, or nothing if the user cancels.
[[nodiscard]] std::optional<UserCalibration> editGain(const UserCalibration& given, const MovieInfo& movie,
                                                      double countsPerPhoton, QWidget* parent);

}  // namespace framepeak
