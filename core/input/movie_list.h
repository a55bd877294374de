#pragma once

#include "core/input/movie.h"

namespace framepeak {

struct ListedMovie {
  /// Unique, with `/` between folders: the path of its first file, or of its folder if it has that to itself, from the
  /// folder that holds all inputs.
  QString name;
  QStringList inputs;  ///< For openMovie(), which needs the same pattern.
  QString obstacle;    ///< Set for a file in a format that has no reader: what to do about it.

  bool operator==(const ListedMovie&) const = default;
};

/// Splits files and folders, with their subfolders, into movies, sorted by name. Each stack is one, together with its
/// spooled parts or the other files of its set, and so is each series of single frames. With a pattern, each series
/// that fits it is one, and other files are passed over. An input that is missing or damaged is listed too, and fails
/// when it is opened. So are files of other movie formats. Framepeak's own exports, hidden folders and `outputFolder`
/// are passed over. Throws Error if there is no movie at all.
[[nodiscard]] std::vector<ListedMovie> listMovies(const QStringList& inputs, const QString& pattern = {},
                                                  const QString& outputFolder = {}, const std::stop_token& stop = {});

/// The movies in `folder`, if it holds others than the one that openMovie() makes of it, or if that joins several
/// recordings in time; else none. `opened` is that one, or null if it could not be opened.
[[nodiscard]] std::vector<ListedMovie> separateMoviesIn(const QString& folder, const Movie* opened,
                                                        const std::stop_token& stop = {});

}  // namespace framepeak
