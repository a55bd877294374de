#pragma once

#include <map>

#include "core/input/axes.h"
#include "core/input/tiff/stack.h"

namespace framepeak {

/// The index of an input: which page of which file holds each time point of each channel, slice and position.
struct DataSet {
  struct Plane {
    int time = 0;
    int stack = 0;
    int page = 0;
  };
  /// In time order, and never empty. A time point that is missing is passed over.
  using Track = std::vector<Plane>;

  std::vector<tiff::Stack> stacks;
  std::map<Coordinates, Track> tracks;      ///< By place, with a time of 0. There is at least one.
  Coordinates sizes = Coordinates::ones();  ///< Just large enough for the places of all tracks.
  MovieInfo info;                           ///< Whatever does not depend on the selection.
  QString joiningNote;                      ///< Holds unless the user has declared an interleave.
};

/// Throws Error. With less than the full effort, tracks hold only the start of what they would, and notes are void.
[[nodiscard]] DataSet indexInputs(const QStringList& inputs, const tiff::Effort& effort);

}  // namespace framepeak
