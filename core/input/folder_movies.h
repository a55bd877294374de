#pragma once

#include <QSet>
#include <QStringList>

#include <stop_token>
#include <vector>

namespace framepeak {

struct FolderMovie {
  QStringList files;
  bool isSeries = false;  ///< Its files are time points, not the parts of a stack.
};

/// Splits files of one folder into movies, by a glance at the first pages of each. Files that are in `taken` are passed
/// over, and the other files of each OME or Micro-Manager set are added to it.
[[nodiscard]] std::vector<FolderMovie> moviesAmong(QStringList paths, QSet<QString>& taken,
                                                   const std::stop_token& stop);

}  // namespace framepeak
