#pragma once

#include <map>

#include "core/input/axes.h"
#include "core/input/tiff/file_index.h"

namespace framepeak::tiff {

/// The index of an input: which page of which file holds each time point of each channel, slice and position.
struct InputIndex {
  struct Plane {
    int time = 0;
    int file = 0;
    int page = 0;
  };
  /// In time order, and never empty. A time point that is missing is passed over.
  using Track = std::vector<Plane>;

  std::vector<FileIndex> files;
  std::map<Coordinates, Track> tracks;      ///< By place, with a time of 0. There is at least one.
  Coordinates sizes = Coordinates::ones();  ///< Just large enough for the places of all tracks.
  MovieInfo info;                           ///< Whatever does not depend on the selection.
  QString joiningNote;                      ///< Holds unless the user has declared an interleave.
};

/// Throws Error. Within limits, tracks hold only the start of what they would, and notes are void.
[[nodiscard]] InputIndex indexInputs(const QStringList& inputs, const QString& pattern, const IndexLimits& limits);

/// With `startOnly`, the movie ends before the first time point that is not in the index. Throws a usage Error.
[[nodiscard]] std::shared_ptr<const Movie> movieOf(InputIndex index, const Selection& selection, bool startOnly);

}  // namespace framepeak::tiff
