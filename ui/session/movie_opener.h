#pragma once

#include "ui/session/messages.h"
#include "ui/session/worker.h"

namespace framepeak {

/// The open movie. Opening happens in the background, and a movie that fails to open leaves the earlier one in place.
class MovieOpener final : public QObject {
  Q_OBJECT

 public:
  explicit MovieOpener(Messages& messages);

  /// Of a folder that holds several movies, it opens the first and then emits foundSeveral().
  void open(const QStringList& inputs, const Selection& selection = {});
  /// Joins whatever `inputs` hold.
  void openAsOne(const QStringList& inputs) { start(inputs, {}, false); }
  /// Turns to another channel, slice or position of the same input.
  void select(const Selection& selection);
  /// Takes a movie that is open already.
  void show(std::shared_ptr<const Movie> movie);

  /// Null while nothing is open; only the first few frames while isIndexing().
  [[nodiscard]] const std::shared_ptr<const Movie>& get() const { return movie_; }
  /// Previews, traces and exports all read the movie through this.
  [[nodiscard]] const std::shared_ptr<MovieCache>& cache() const { return cache_; }
  [[nodiscard]] bool isIndexing() const { return movie_ != whole_; }
  [[nodiscard]] bool isWhole() const { return movie_ && !isIndexing(); }
  /// The numbered series that the open file belongs to, if any.
  [[nodiscard]] const QStringList& series() const { return series_; }
  /// The movie's name without its ending, for the names of files made from it.
  [[nodiscard]] QString stem() const;
  [[nodiscard]] Worker& worker() { return worker_; }

 signals:
  void opening();
  void foundSeveral(const QString& folder, const QStringList& names);
  /// With `samePlace`, it is another part of the same input, so the frame, the zoom and the region still make sense.
  void changed(bool samePlace);

 private:
  void start(const QStringList& inputs, const Selection& selection, bool keepsMoviesApart);
  void adopt(std::shared_ptr<const Movie> movie);

  std::shared_ptr<const Movie> movie_;
  std::shared_ptr<const Movie> whole_;  // The last movie that was opened to its end.
  std::shared_ptr<MovieCache> cache_;
  QStringList series_;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
