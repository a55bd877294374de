#pragma once

#include "core/input/names/file_series.h"

namespace framepeak {

/// Sorts the paths that match `pattern` into series. In it, `{t}`, `{c}`, `{z}` and `{p}` stand for the time, channel,
/// slice and position, and `*` for anything else. Throws a usage Error for any other word in braces.
[[nodiscard]] std::vector<FileSeries> groupByPattern(const QStringList& paths, const QString& pattern);

/// How many levels of subfolders a pattern names, such as 1 for `TimePoint_{t}/plate_w{c}.tif`.
[[nodiscard]] int depthOfPattern(const QString& pattern);

}  // namespace framepeak
