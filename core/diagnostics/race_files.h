#pragma once

#include "core/diagnostics/race.h"

class QJsonObject;

// Result files: what `compare` writes as CSV or JSON, and what classmates send each other.
namespace framepeak {

[[nodiscard]] QByteArray raceCsv(const Race& race);
[[nodiscard]] QJsonObject toJson(const Race& race);
[[nodiscard]] QJsonObject toJson(const RaceRow& row);
/// The way back, for a row that this release wrote. Throws Error.
[[nodiscard]] RaceRow raceRowFrom(const QJsonObject& json);

/// `ownRows`, and then the rows of all the files, each with its file as its source. A file that cannot be read whole is
/// skipped and named in the notes, which also say so if the files hold different work.
[[nodiscard]] Race readRaceFiles(const QStringList& paths, std::vector<RaceRow> ownRows = {});

}  // namespace framepeak
