#pragma once

#include "core/diagnostics/race_row.h"

// What may fairly be said of a race's rows.
namespace framepeak {

using RaceRows = std::vector<RaceRow>;

/// The rows in groups that did the same work, in the order in which each work first appears.
[[nodiscard]] std::vector<RaceRows> groupByWork(const RaceRows& rows);

/// The rows in groups of one contestant on one movie with one set of settings: the lines of a sweep. With
/// `acrossWorkGroups` a line runs through the sizes of work-group, and otherwise through the amounts of work.
[[nodiscard]] std::vector<RaceRows> groupIntoLines(const RaceRows& rows, bool acrossWorkGroups);

/// Whether the two spreads lie apart, whatever one stray lap did. Never so if either has too few laps to show a spread.
[[nodiscard]] bool isClearlyFaster(const Laps& laps, const Laps& other);

struct RaceRank {
  int place = 0;  ///< From 1. It is 0 for a row that is wrong, or has too few laps to show a spread.
  bool isShared = false;

  /// "1", "=2" or "-".
  [[nodiscard]] QString text() const;
};

/// For each row, 1 plus the number of rows that did the same work clearly faster.
[[nodiscard]] std::vector<RaceRank> rankRows(const RaceRows& rows, RaceMeasure measure);

/// The work from which an OpenCL contestant stays clearly ahead of the same computer's built-in CPU.
struct Overtaking {
  QString contestant;
  std::optional<RaceWork> work;  ///< None if it is not ahead on the most work.
  bool isAlwaysAhead = false;
};

/// One for each OpenCL contestant that met the built-in CPU on several amounts of work.
[[nodiscard]] std::vector<Overtaking> overtakings(const RaceRows& rows, RaceMeasure measure);

}  // namespace framepeak
