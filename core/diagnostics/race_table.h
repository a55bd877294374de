#pragma once

#include "core/diagnostics/race_standings.h"

namespace framepeak {

/// For people: a table for each work, what limited each row, the kernel files' mistakes, and the drivers.
[[nodiscard]] QString raceTable(const RaceRows& rows);

/// A kernel file's mistakes in a few lines, with the first wrong mark's neighbours and a hint.
[[nodiscard]] QString mistakesInWords(const RaceRow& row);

/// A sentence for each of the overtakings().
[[nodiscard]] QStringList overtakingsInWords(const RaceRows& rows, RaceMeasure measure);

}  // namespace framepeak
