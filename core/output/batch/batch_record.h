#pragma once

#include <QJsonObject>

#include "core/output/batch/batch.h"

namespace framepeak {

/// What a batch leaves in each movie's folder, to tell later what is still up to date. docs/batch.md has the format.
struct BatchRecord {
  static constexpr int kVersion = 1;
  static constexpr const char* kName = ".framepeak-batch.json";

  /// One output as it was written.
  struct Entry {
    QString recipe;  ///< A hash of all that it was made from.
    QString stamp;   ///< Its size and time.
  };

  QMap<QString, Entry> outputs;  ///< By file name.
  QString recipe;                ///< Of the movie and the settings behind `row`.
  BatchRow row;                  ///< Only its counts, notes and error are stored.

  /// A record that is missing, damaged or of a later version is empty, so that everything is made again.
  [[nodiscard]] static BatchRecord load(const QString& folder);
  /// Throws Error.
  void save(const QString& folder) const;
};

[[nodiscard]] QString recipeOf(const QJsonObject& ingredients);

/// Changes when any of the files is changed, replaced or renamed, but not when their folder is.
[[nodiscard]] QString stampOfInputs(const QStringList& files);
/// Of the file or the numbered series at `path`; empty if there is neither.
[[nodiscard]] QString stampOfOutput(const QString& path);

}  // namespace framepeak
