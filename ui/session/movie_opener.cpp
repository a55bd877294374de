#include "ui/session/movie_opener.h"

#include <QFileInfo>

#include "core/input/movie_list.h"

namespace framepeak {

MovieOpener::MovieOpener(Messages& messages) {
  connect(&worker_, &Worker::failed, &messages, &Messages::fail);
  connect(&worker_, &Worker::progressChanged, this, [this] {
    if (!worker_.progress().busy && isIndexing()) adopt(whole_);  // It failed or was cancelled half way.
  });
}

void MovieOpener::open(const QStringList& inputs, const Selection& selection) {
  start(inputs, selection, inputs.size() == 1 && selection.pattern.isEmpty());
}

void MovieOpener::start(const QStringList& inputs, const Selection& selection, bool keepsMoviesApart) {
  if (inputs.isEmpty()) return;
  emit opening();
  worker_.cancel();
  worker_.post(tr("Opening"), [this, inputs, selection, keepsMoviesApart](const Worker::Ticket& ticket) {
    if (const auto first = openMovieStart(inputs, selection)) ticket.reply([this, first] { adopt(first); });
    std::shared_ptr<const Movie> whole;
    const std::optional<Error> error = errorFrom([&] { whole = openMovie(inputs, selection, ticket.stop()); });
    QStringList names;
    if (keepsMoviesApart && QFileInfo(inputs.front()).isDir()) {
      const std::vector<ListedMovie> movies = separateMoviesIn(inputs.front(), whole.get(), ticket.stop());
      for (const ListedMovie& movie : movies) names << movie.name;
      if (!movies.empty()) whole = openMovie(movies.front().inputs, selection, ticket.stop());
    }
    if (!whole) throw Error(*error);
    const QStringList& files = whole->info().files;
    const QStringList series =
        names.isEmpty() && inputs.size() == 1 && files.size() == 1 ? numberedSeriesOf(files[0]) : QStringList();
    ticket.reply([this, whole, series, folder = inputs.front(), names] {
      series_ = series;
      adopt(whole_ = whole);
      if (names.size() > 1) emit foundSeveral(folder, names);
    });
  });
}

void MovieOpener::select(const Selection& selection) {
  if (!isWhole()) return;
  worker_.cancel();
  worker_.post(tr("Opening"), [this, from = movie_, selection](const Worker::Ticket& ticket) {
    ticket.reply([this, selected = from->select(selection)] { adopt(whole_ = selected); });
  });
}

void MovieOpener::show(std::shared_ptr<const Movie> movie) {
  worker_.cancel();
  series_.clear();
  adopt(whole_ = std::move(movie));
}

void MovieOpener::adopt(std::shared_ptr<const Movie> movie) {
  const bool samePlace =
      movie && movie_ && movie->info().inputs == movie_->info().inputs && movie->shape() == movie_->shape();
  movie_ = std::move(movie);
  cache_ = movie_ ? std::make_shared<MovieCache>(movie_, MovieCache::interactiveBudget()) : nullptr;
  emit changed(samePlace);
}

QString MovieOpener::stem() const {
  if (!movie_) return "framepeak";
  return QFileInfo(QString(movie_->info().name).replace(':', '_')).completeBaseName();
}

}  // namespace framepeak
