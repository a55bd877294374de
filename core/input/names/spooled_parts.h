#pragma once

#include <QStringList>

#include <vector>

namespace framepeak {

/// One file, or the parts into which a camera's program split a long recording, in order.
struct Recording {
  QStringList parts;
  QStringList notes;
};

/// Finds files that continue another: `run.tif` goes on in `run_X2.tif`, `run@0001.tif`, `run-file002.tif`,
/// `run(1).tif` or `run_1.tif`. Recordings come in the order of their first parts in `paths`.
[[nodiscard]] std::vector<Recording> groupIntoRecordings(const QStringList& paths);

/// The parts of the recording that the file at `path` belongs to. Unless there are others, its folder is not listed.
[[nodiscard]] QStringList partsBeside(const QString& path);

}  // namespace framepeak
