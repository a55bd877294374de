#pragma once

#include <QJsonObject>

#include "core/output/batch/batch.h"

namespace framepeak {

/// What a batch leaves in each movie's folder, to tell later what is still up to date. docs/batch.md has the format.
struct BatchRecord {
  static constexpr int kVersion = 2;
  static constexpr const char* kName = ".framepeak-batch.json";

  /// One output as it was written.
  struct Entry {
    QString recipe;  ///< A hash of all that it was made from.
    QString stamp;   ///< Its size and time.
  };

  QMap<QString, Entry> outputs;  ///< By file name.
  QString recipe;                ///< Of the movie and the settings behind `row`.
  QString method;                ///< Of the settings alone.
  BatchRow row;                  ///< Without its inputs, folder and state.

  // Which movie the outputs are of. Version 1 does not say.
  QString source;
  QString digest;
  int digestedFrames = 0;

  void identify(const Movie& movie);
  /// Whether `movie` has the pixels that were identified, wherever it lies now. It may have grown since.
  [[nodiscard]] bool isOf(const Movie& movie) const;

  /// A record that is missing, damaged or of a later version is empty, so that everything is made again.
  [[nodiscard]] static BatchRecord load(const QString& folder);
  /// Throws Error.
  void save(const QString& folder) const;
};

[[nodiscard]] QString recipeOf(const QJsonObject& ingredients);
[[nodiscard]] QString methodOf(const BatchOrder& order);
/// Where the row's movie lies, spelt in one way however it was named.
[[nodiscard]] QString sourceOf(const BatchRow& row);

/// Changes when any of the files is changed, replaced or renamed, but not when their folder is.
[[nodiscard]] QString stampOfInputs(const QStringList& files);
/// The file or the numbered series at `path`.
[[nodiscard]] QStringList filesOfOutput(const QString& path);
/// Empty if there are no such files.
[[nodiscard]] QString stampOfOutput(const QString& path);

}  // namespace framepeak
