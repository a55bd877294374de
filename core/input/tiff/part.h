#pragma once

#include "core/input/axes.h"
#include "core/input/tiff/stack.h"

namespace framepeak::tiff {

/// Consecutive pages of one stack that take consecutive places in a grid.
struct Run {
  int stack = 0;
  int firstPage = 0;
  int pages = 0;
  Coordinates start;
  Grid grid;
};

/// One file, or a set of files that declare that they belong together, with the meaning of each page.
struct Part {
  std::vector<Stack> stacks;
  std::vector<Run> runs;
  Coordinates sizes = Coordinates::ones();  ///< As declared, so an acquisition that was cut off keeps its axes.
  bool isLabelled = false;                  ///< False if the pages are taken for time points for want of a label.
  QStringList metadataFiles;                ///< Files that were read but hold no pages.
  MovieInfo info;                           ///< Its format, calibration, display and notes are filled in.

  /// Lays all pages of `file` out on `grid`, with a note if there are fewer or more than that has places.
  void fill(StackFile& file, Grid grid);
  void relabelAsTime(Axis axis);
};

/// Opens a file and any others of its set. Throws Error.
[[nodiscard]] Part openPart(const QString& path, const Effort& effort);

}  // namespace framepeak::tiff
