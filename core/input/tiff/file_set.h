#pragma once

#include "core/input/axes.h"
#include "core/input/reader.h"
#include "core/input/tiff/time_stamps.h"

namespace framepeak::tiff {

/// Consecutive pages of one file that take consecutive places in a grid.
struct PageRun {
  int file = 0;
  int firstPage = 0;
  int pages = 0;
  Coordinates start;
  Grid grid;
};

/// One file, or a set of files that declare that they belong together, with the meaning of each page.
struct FileSet {
  std::vector<FileIndex> files;
  std::vector<PageRun> runs;
  Coordinates sizes = Coordinates::ones();  ///< As declared, so an acquisition that was cut off keeps its axes.
  bool isLabelled = false;                  ///< False if the pages are taken for time points for want of a label.
  bool timeIsOrder = false;           ///< Each page follows the last one of its place, wherever the files were split.
  bool continuesEarlierFile = false;  ///< Its header says that it is not the start of its recording.
  QStringList channelNames;   ///< If the pages name their channels, which other files may then hold in another order.
  QStringList metadataFiles;  ///< Files that were read but hold no pages.
  std::vector<TimeStamp> stamps;  ///< Of some time points at its first place.
  MovieInfo info;                 ///< Its format, calibration, display and notes are filled in.

  /// Lays all pages of `file` out on `grid`, with a note if there are fewer or more than that has places.
  void fill(OpenedFile& file, Grid grid);
  void relabelAsTime(Axis axis);
};

/// Opens a file and any others of its set. Throws Error.
[[nodiscard]] FileSet openFileSet(const QString& path, const IndexLimits& limits);

}  // namespace framepeak::tiff
