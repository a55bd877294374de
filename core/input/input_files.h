#pragma once

#include "core/input/names/file_series.h"

namespace framepeak {

/// The files that a user's inputs stand for.
struct InputFiles {
  FileSeries series;       ///< What to join, in order.
  QStringList leftOut;     ///< Other files in the folder or list, which deserve a note unless a set takes them in.
  QStringList exports;     ///< Framepeak's own, which are left out too.
  QStringList otherParts;  ///< The rest of the recording, if just one part of it was named.
};

/// A folder stands for its longest series. Listed files are all taken, each series in the order of its numbers. With a
/// pattern, only the files that match count. Throws Error for an input that does not exist, or if nothing is left.
[[nodiscard]] InputFiles resolveInputs(const QStringList& inputs, const QString& pattern);

/// Throws the usage Error for a pattern that fits no file.
[[noreturn]] void refusePattern(const QString& pattern, const QString& example);

}  // namespace framepeak
