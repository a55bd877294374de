#pragma once

#include <QMultiHash>
#include <QSet>
#include <QStringList>

#include <list>
#include <optional>

#include "core/output/files/file_kind.h"
#include "core/output/files/numbered_output.h"
#include "core/output/files/output_file.h"

namespace framepeak {

/// The files of one job. Adding one throws Error if it cannot be written, is an input or another output under any
/// name, or would replace a file that it may not. commit() gives all of them their final names, or none, so a job that
/// fails leaves earlier exports as they were.
class OutputSet {
 public:
  explicit OutputSet(QStringList inputFiles, Replace replace = Replace::OwnOnly)
      : inputs_(std::move(inputFiles)), replace_(replace) {}

  /// A picture's name says its `kind`. A table or JSON file may have any name, so its caller must say.
  [[nodiscard]] OutputFile& add(const QString& path, std::optional<FileKind> kind = {});
  [[nodiscard]] NumberedOutput& addSeries(const QString& path, FrameRange frames);
  /// Only checks `path`, for a file that will be saved after the others.
  void reserve(const QString& path, std::optional<FileKind> kind = {});
  /// Says that other shards write the rest of `frames` to the same series.
  void share(FrameRange frames) { shared_ = frames; }
  /// Returns notes for the user.
  QStringList commit();

 private:
  void check(const QString& path, FileKind kind);
  void claim(const QString& place, const QString& path);
  [[nodiscard]] bool isInput(const QFileInfo& file);

  QStringList inputs_;
  Replace replace_;
  QMultiHash<qint64, QString> inputsBySize_;  ///< Filled only once an output turns out to exist.
  QSet<QString> taken_;
  std::optional<FrameRange> shared_;
  std::list<OutputFile> files_;
  std::list<NumberedOutput> series_;
};

/// Saves `bytes` whole or not at all, with the checks of an OutputSet. Throws Error.
void saveBytes(const QString& path, const QByteArray& bytes, const QStringList& inputFiles = {},
               Replace replace = Replace::OwnOnly);

}  // namespace framepeak
