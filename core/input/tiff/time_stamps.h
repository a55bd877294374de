#pragma once

#include <functional>

#include "core/input/tiff/file_index.h"

/// A header's interval is the wait that was asked for, which a camera may not keep. Stamps tell what happened.
namespace framepeak::tiff {

struct FileSet;

struct TimeStamp {
  int time = 0;             ///< The number of the time point.
  double milliseconds = 0;  ///< From any start.
};

/// A few of the numbers below `count`, evenly spread from the first to the last. Reading all stamps would take long.
[[nodiscard]] std::vector<int> spreadBelow(int count);

/// Gives `set`, which is laid out, the stamps that `momentOf` finds in the pages of its first file, `file`.
void stampPages(OpenedFile& file, FileSet& set, const std::function<std::optional<double>(const Directory&)>& momentOf);

/// Replaces the interval of `info` if the stamps give one, with a note if they are uneven.
void takeInterval(std::vector<TimeStamp> stamps, MovieInfo& info);

}  // namespace framepeak::tiff
