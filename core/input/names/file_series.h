#pragma once

#include <QStringList>

#include <map>
#include <vector>

#include "core/input/axes.h"
#include "core/input/names/numbering.h"

namespace framepeak {

struct SeriesEntry {
  QString path;
  Coordinates place;  ///< The position, slice and channel that its name gives. Time is the order of the files.
  double number = 0;  ///< What it is ordered by.
};

/// Files whose names differ only in their numbers, such as `cell_t001_c1.tif` to `cell_t100_c2.tif`, in time order.
struct FileSeries {
  std::vector<SeriesEntry> files;
  QStringList notes;  ///< On gaps, and on guesses that may be wrong.
  QString guessedPattern;

  [[nodiscard]] QStringList paths() const;
};

/// Sorts absolute paths into series by their names, with a glance into a file only where names leave a doubt. Series
/// come in the order of their first mention.
[[nodiscard]] std::vector<FileSeries> groupIntoSeries(const QStringList& paths);

/// The files of the series among `paths` that `path` belongs to.
[[nodiscard]] QStringList seriesContaining(const QString& path, const QStringList& paths);

/// Sorts `entries` by their numbers. `notesOn`, unless null, is asked about the files of each place.
[[nodiscard]] FileSeries orderedSeries(std::vector<SeriesEntry> entries,
                                       QStringList (*notesOn)(const std::vector<NumberedFile>&));

/// Places entry `i` on `axis` by the rank of `keyOf(i)` among all the keys.
void placeByRank(std::vector<SeriesEntry>& entries, Axis axis, const auto& keyOf) {
  std::map<decltype(keyOf(0)), int> ranks;
  for (std::size_t i = 0; i < entries.size(); ++i) ranks[keyOf(i)] = 0;
  int next = 0;
  for (auto& rank : ranks) rank.second = next++;
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i].place[axis] = ranks[keyOf(i)];
}

}  // namespace framepeak
