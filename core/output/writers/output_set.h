#pragma once

#include <QMultiHash>
#include <QSet>
#include <QStringList>
#include <QTemporaryDir>

#include <list>

#include "core/model/frame.h"
#include "core/output/writers/output_file.h"

namespace framepeak {

/// One file a frame: `F.png` stands for `F_0001.png`, `F_0002.png` and so on. There can be too many to keep open, so
/// they wait in a hidden folder beside their places until committed.
class NumberedOutput {
 public:
  NumberedOutput(QString path, FrameRange frames);

  [[nodiscard]] static QString pathOf(const QString& path, int frame);
  /// Any number of threads may write different frames at once.
  void write(int frame, QByteArrayView bytes) const;
  void commit() const;

 private:
  [[nodiscard]] QString waitingPath(int frame) const { return waiting_.filePath(QString::number(frame)); }

  QString path_;
  FrameRange frames_;
  QTemporaryDir waiting_;
};

/// The files of one job. Adding one throws Error if it cannot be written, or is an input or another output under any
/// name. None gets its final name before commit(), so a job that fails leaves earlier exports as they were.
class OutputSet {
 public:
  explicit OutputSet(QStringList inputFiles) : inputs_(std::move(inputFiles)) {}

  [[nodiscard]] OutputFile& add(const QString& path);
  [[nodiscard]] NumberedOutput& addSeries(const QString& path, FrameRange frames);
  /// Only checks `path`, for a file that will be saved after the others.
  void reserve(const QString& path);
  void commit();

 private:
  [[nodiscard]] bool isInput(const QFileInfo& file);

  QStringList inputs_;
  QMultiHash<qint64, QString> inputsBySize_;  ///< Filled only once an output turns out to exist.
  QSet<QString> taken_;
  std::list<OutputFile> files_;
  std::list<NumberedOutput> series_;
};

}  // namespace framepeak
