#pragma once

#include <QTemporaryDir>

#include <functional>
#include <map>
#include <vector>

namespace framepeak {

/// A hidden folder beside `output`, for files that have no final name yet, or no longer. It is removed with this
/// object.
class StagingFolder {
 public:
  /// Throws an Error that names `output`.
  explicit StagingFolder(const QString& output);
  ~StagingFolder();

  [[nodiscard]] QString filePath(qint64 number) const { return path_ + '/' + QString::number(number); }
  /// Leaves it on the disk, since it holds something of the user's.
  void keep() { folder_.setAutoRemove(false); }

 private:
  QTemporaryDir folder_;
  QString path_;
};

/// Gives several files their final names, or none: unless complete() is reached, the files that they replaced come
/// back.
class Renaming {
 public:
  Renaming();
  Renaming(const Renaming&) = delete;
  Renaming& operator=(const Renaming&) = delete;
  ~Renaming();

  /// Sets any file at `path` aside, then calls `put`, which must put the new one there or throw Error.
  void replace(const QString& path, const std::function<void()>& put);
  void complete() { steps_.clear(); }

 private:
  struct Step {
    QString path;
    QString aside;  ///< Empty if there was no earlier file.
  };

  std::map<QString, StagingFolder> folders_;
  std::vector<Step> steps_;
};

/// Replaces `to` in one step, unlike QFile::rename. Throws an Error that names `shownPath`.
void moveFile(const QString& from, const QString& to, const QString& shownPath);

/// For a process that is about to end without unwinding. It waits for any renaming, removes all staging folders, and
/// lets no other renaming start.
void discardUnfinishedOutputs();

}  // namespace framepeak
