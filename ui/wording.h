#pragma once

#include "core/model/units.h"
#include "core/model/words.h"
#include "ui/session/results.h"

/// Movies and results in words.
namespace framepeak::wording {

/// Its size, length and sample type, and the channel, slice and position where it has several.
[[nodiscard]] QString movie(const Movie& movie);
[[nodiscard]] QString noise(const NoiseLine& line);
[[nodiscard]] QString region(const Region& region);
/// `length` is in the units' own length unit.
[[nodiscard]] QString length(double length, const Units& units);
[[nodiscard]] QString place(const Event& molecule, const Units& units);
/// The figures of its fit, in a few lines.
[[nodiscard]] QString molecule(const Event& molecule, const Units& units);
/// The position, both frames' values, the difference and the response.
[[nodiscard]] QString pixel(const Preview& preview, QPoint pixel);

}  // namespace framepeak::wording
