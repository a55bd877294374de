#pragma once

#include "core/diagnostics/race_standings.h"
#include "ui/figures/plot.h"

// A race's charts. Each names the work and the hardware in its caption.
namespace framepeak {

/// To three digits, since laps differ by more than that.
[[nodiscard]] QString framesASecond(const RaceRow& row, double milliseconds);

/// "Kernels alone", "With transfers" or "Already on the device".
[[nodiscard]] QString measureName(RaceMeasure measure);

/// A bar for each row, with its spread and rank. Rows of different work get a letter, which workLetters() explains.
[[nodiscard]] Plot barsOf(const RaceRows& rows, RaceMeasure measure);
/// Upload, kernels and download, end to end.
[[nodiscard]] Plot stagesOf(const RaceRows& rows);
/// A line for each contestant, through the sizes of work-group or else through the amounts of work.
[[nodiscard]] Plot linesOf(const RaceRows& rows, RaceMeasure measure, bool acrossWorkGroups);

/// Such as "[A] movie.tif, 100 frames of …" for each work, or nothing if all rows did the same.
[[nodiscard]] QStringList workLetters(const RaceRows& rows);

}  // namespace framepeak
