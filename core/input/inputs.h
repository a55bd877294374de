#pragma once

#include "core/input/file_series.h"

namespace framepeak {

/// The files that a user's inputs stand for.
struct InputFiles {
  FileSeries series;    ///< What to join, in order.
  QStringList leftOut;  ///< Other files in the folder or list, which deserve a note unless a set takes them in.
};

/// A folder stands for its longest series. Listed files are all taken, each series in the order of its numbers.
/// Throws Error for an input that does not exist, or a folder without TIFF files.
[[nodiscard]] InputFiles resolveInputs(const QStringList& inputs);

}  // namespace framepeak
