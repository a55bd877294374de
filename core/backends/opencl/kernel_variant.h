#pragma once

#include <QString>

#include <cstddef>
#include <string>
#include <vector>

#include "kernels/common/params.h"

namespace framepeak::opencl {

/// How the work-items of a launch are laid over the frames. The third axis always counts pairs.
struct LaunchShape {
  enum class Layout {
    Rows,     ///< A work-item for each piece of the picture, with columns on the first axis and rows on the second.
    Samples,  ///< A work-item for each piece of a frame that is taken as one long row.
    Patches,  ///< A work-item for each piece of the region, all on the first axis in reading order.
    Tiles,    ///< A work-group for each piece of the region.
  };
  static constexpr std::size_t kFastestGroup = 0;

  Layout layout = Layout::Rows;
  int width = 1;  ///< Of a piece, in pixels.
  int height = 1;
  int pairs = 1;                ///< A device may take fewer: Context::pairsPerItem().
  std::size_t groupSize = 256;  ///< A device may allow fewer. kFastestGroup has it measured on the device.
  std::size_t groupWidth = 0;   ///< Folds a work-group into rows of this length, unless it is 0.
};

/// One kernel, and how it is launched.
struct Pass {
  /// Every kernel takes `params, frames, weights`. One that searches then takes `thresholds, marks, flags`.
  enum class Arguments {
    StoreScores,   ///< It does not search, and takes a picture of scores to fill.
    Search,        ///< Nothing more.
    SearchScores,  ///< Then that picture of scores.
    SearchTile,    ///< Then local memory for the scores of a tile and its halo.
    SearchList,    ///< Then the sums of Compaction, and local memory for a ushort for each work-item and pair.
    SearchImages,  ///< Then the earlier and the later frames as images.
  };

  std::string entry;
  Arguments arguments = Arguments::Search;
  LaunchShape shape;
  bool recomputesNeighbours = false;       ///< It keeps no scores, so its worst case is far slower.
  bool (*suits)(const Params&) = nullptr;  ///< If given, the pass is left out for other settings.
};

/// One way of doing the search. Its passes run in order, up to the first that searches.
struct KernelVariant {
  QString name;
  QString summary;
  std::vector<std::string> files;  ///< In kernels/, to be compiled after the common ones.
  std::vector<Pass> passes;

  /// All that is compiled for it.
  [[nodiscard]] std::string source() const;
};

}  // namespace framepeak::opencl
