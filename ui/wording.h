#pragma once

#include "core/base/text.h"
#include "core/model/units.h"
#include "core/model/words.h"
#include "ui/session/results.h"

/// Movies and results in words.
namespace framepeak::wording {

/// Its size, length and sample type, and the channel, slice and position where it has several.
[[nodiscard]] QString movie(const Movie& movie);
/// A message of the core, with the window's controls in place of the flags that it names. `where` says where those for
/// reading files are, and is empty beside them.
[[nodiscard]] QString withoutFlags(QString message, const QString& where = Text::tr(" under “How the files are read”"));
/// Such as "pixels of 107 nm, 50 ms a frame".
[[nodiscard]] QString calibration(const UserCalibration& given);

[[nodiscard]] QString noise(const NoiseLine& line);
[[nodiscard]] QString region(const Region& region);
/// `length` is in the units' own length unit.
[[nodiscard]] QString length(double length, const Units& units);
[[nodiscard]] QString place(const Event& molecule, const Units& units);
/// The figures of its fit.
[[nodiscard]] QString molecule(const Event& molecule, const Units& units);
/// The position, both frames' values, the difference and the response.
[[nodiscard]] QString pixel(const Preview& preview, QPoint pixel);

}  // namespace framepeak::wording
