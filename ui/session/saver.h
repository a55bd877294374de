#pragma once

#include "core/output/files/output_set.h"
#include "ui/session/movie_opener.h"

class QWidget;

namespace framepeak {

/// Everything that the window writes to disk. Saves wait in a queue, so that a second one never drops the first.
class Saver final : public QObject {
  Q_OBJECT

 public:
  /// Writes files and returns any notes. With `replace`, the user has agreed to replace a file that is not ours.
  using Write = std::function<QStringList(const Worker::Ticket& ticket, bool replace)>;

  [[nodiscard]] static Replace ruleFor(bool replace) { return replace ? Replace::Anything : Replace::OwnOnly; }

  Saver(const MovieOpener& movie, Messages& messages);

  /// Asks where to save `name` with one of `endings`. Empty if cancelled.
  [[nodiscard]] QString askPath(QWidget* parent, const QString& name, const QStringList& endings);
  [[nodiscard]] QString askPath(QWidget* parent, const QString& name, const QString& ending) {
    return askPath(parent, name, QStringList(ending));
  }
  /// Asks for the name of a folder, and gives the path that a numbered series has in it. Empty if cancelled.
  [[nodiscard]] QString askSeriesPath(QWidget* parent, const QString& name, const QString& ending);
  [[nodiscard]] const QString& folder() const { return folder_; }
  void setFolder(const QString& folder) { folder_ = folder; }

  void save(const QString& path, const QByteArray& bytes);
  /// `shownPath` is what the user is told has been saved.
  void enqueue(const QString& shownPath, const Write& write) { post(shownPath, write, false); }
  /// Makes the folder of `path` first.
  void enqueueSeries(const QString& path, const Write& write);
  [[nodiscard]] Worker& worker() { return worker_; }

 signals:
  void saved(const QString& path);

 private:
  /// Where the user last saved, or else beside the movie. The working folder may be the program's own.
  [[nodiscard]] QString startFolder() const;
  void post(const QString& shownPath, const Write& write, bool replace);

  const MovieOpener& movie_;
  Messages& messages_;
  QString folder_;
  Worker worker_{Worker::Order::Queue};
};

}  // namespace framepeak
