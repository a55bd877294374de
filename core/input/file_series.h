#pragma once

#include <QStringList>

#include <vector>

#include "core/input/axes.h"

namespace framepeak {

struct SeriesFile {
  QString path;
  Coordinates place;  ///< The position, slice and channel that its name gives. Time is the order of the files.
};

/// Files whose names differ only in their numbers, such as `cell_t001_c1.tif` to `cell_t100_c2.tif`, in time order.
struct FileSeries {
  std::vector<SeriesFile> files;
  QStringList notes;  ///< On gaps and other oddities of the numbering.
};

/// Sorts absolute paths into series, by their names alone. Series come in the order of their first mention.
[[nodiscard]] std::vector<FileSeries> groupIntoSeries(const QStringList& paths);

}  // namespace framepeak
