#include "core/output/batch/batch.h"

#include <QDir>
#include <QRegularExpression>

#include "core/base/csv_text.h"
#include "core/input/folders.h"
#include "core/input/movie_list.h"
#include "core/output/batch/batch_movie.h"
#include "core/output/figures/figure_format.h"

namespace framepeak {
namespace {

/// The movie's name without its ending, as a path that stays inside the batch's folder and suits every system.
QString folderFor(const QString& movie, QSet<QString>& taken) {
  static const QRegularExpression forbidden(R"([<>:"\\|?*\x00-\x1f]|(?<=^|/)\.|[. ](?=/|$))");
  const QString plain = (looksLikeTiff(movie) ? withoutEnding(movie) : QString(movie))
                            .replace(forbidden, "_")
                            .split('/', Qt::SkipEmptyParts)
                            .join('/');
  const QString stem = plain.isEmpty() ? "movie" : plain;
  QString folder = stem;
  for (int number = 2; taken.contains(folder.toCaseFolded()); ++number) folder = stem + '-' + QString::number(number);
  taken << folder.toCaseFolded();
  return folder;
}

/// Throws a usage Error for what would fail with every movie.
BatchOrder completed(BatchOrder order) {
  order.settings.validate();
  const OutputKind& maxima = outputKinds().front();
  if (!order.outputs.paths.contains(maxima.flag)) order.outputs.paths[maxima.flag] = maxima.fileName;
  order.outputs.validate();
  QStringList names = order.outputs.paths.values();
  if (!order.figureName.isEmpty()) {
    static_cast<void>(figureFormatOf(order.figureName));
    order.figure.validate();
    names << order.figureName;
  }
  for (const QString& name : names) {
    if (name.contains(QRegularExpression(R"([/\\]|^[.-])"))) {
      throw Error(Text::tr("In a batch, an output needs a plain name for each movie's folder, not \"%1\".").arg(name),
                  Error::Kind::Usage);
    }
    if (names.count(name) > 1) throw Error(Text::tr("Two outputs are named \"%1\".").arg(name), Error::Kind::Usage);
  }
  return order;
}

class BatchRun {
 public:
  BatchRun(const BatchOrder& order, const EngineProvider& provideEngine, const BatchControl& control)
      : order_(completed(order)),
        provideEngine_(provideEngine),
        control_(control),
        rows_(listBatch(order, control.stop)) {}

  std::vector<BatchRow> run() {
    if (!QDir().mkpath(order_.folder)) throw writeError(order_.folder, Text::tr("the folder cannot be made"));
    OutputSet files({}, order_.outputs.replace);
    OutputFile* const summary = order_.shard ? nullptr : &files.add(order_.folder + '/' + kBatchSummaryName);
    if (control_.listed) control_.listed(rows_);

    const std::optional<Error> stopped = errorFrom([&] {
      for (int index = 0; index < std::ssize(rows_); ++index) {
        rows_[index] = finish(index);
        if (control_.finished) control_.finished(index, rows_[index]);
      }
    });
    // Also after a cancel, so that no summary from other settings stays beside these outputs.
    if (summary && (!stopped || engine_)) {
      summary->write(batchSummary(rows_));
      files.commit();
    }
    if (stopped) throw Error(*stopped);
    return std::move(rows_);
  }

 private:
  BatchRow finish(int index) {
    throwIfCancelled(control_.stop);
    BatchRow row = rows_[index];
    std::optional<BatchMovie> movie;
    std::optional<Error> error = errorFrom([&] { movie.emplace(order_, row, control_.stop); });
    const bool wasUpToDate = movie && movie->isUpToDate();
    if (movie && !wasUpToDate && !order_.isSummaryOnly) {
      if (!engine_) engine_ = &provideEngine_(movie->movie(), static_cast<int>(rows_.size()) - index);
      const auto progress = [&](int done, int total) {
        if (control_.progress) control_.progress(index, done, total);
      };
      error = errorFrom([&] { movie->update(*engine_, {control_.stop, progress}); });
    }
    if (error && error->kind() == Error::Kind::Cancelled) throw Error(*error);
    if (movie) row = movie->describe(row);
    if (error) row.error = error->message();
    if (row.error.isEmpty() && !movie->isUpToDate()) row.error = Text::tr("Not done yet.");
    using enum BatchRow::State;
    row.state = !row.error.isEmpty() ? Failed : wasUpToDate ? UpToDate : Done;
    return row;
  }

  const BatchOrder order_;
  const EngineProvider& provideEngine_;
  const BatchControl& control_;
  std::vector<BatchRow> rows_;
  Engine* engine_ = nullptr;
};

}  // namespace

std::vector<BatchRow> listBatch(const BatchOrder& order, const std::stop_token& stop) {
  const std::vector<ListedMovie> movies = listMovies(order.inputs, order.selection.pattern, order.folder, stop);
  const Shard shard = order.shard.value_or(Shard{});
  QSet<QString> taken{kBatchSummaryName};
  std::vector<BatchRow> rows;
  for (std::size_t i = 0; i < movies.size(); ++i) {
    BatchRow row{movies[i].name, movies[i].inputs, folderFor(movies[i].name, taken)};
    if (static_cast<int>(i % shard.count) == shard.number - 1) rows.push_back(std::move(row));
  }
  return rows;
}

std::vector<BatchRow> runBatch(const BatchOrder& order, const EngineProvider& provideEngine,
                               const BatchControl& control) {
  return BatchRun(order, provideEngine, control).run();
}

QByteArray batchSummary(const std::vector<BatchRow>& rows) {
  // Without this mark, Excel reads the names in the system's old code page.
  QByteArray text =
      "\xEF\xBB\xBF"
      "number,movie,frames,maxima,events,folder,error,notes\n";
  int number = 0;
  for (const BatchRow& row : rows) {
    const bool hasCounts = row.state == BatchRow::State::Done || row.state == BatchRow::State::UpToDate;
    const auto count = [&](std::optional<qint64> value) {
      return hasCounts && value ? QByteArray::number(*value) : QByteArray();
    };
    const QString error = row.state == BatchRow::State::Waiting ? Text::tr("Not done yet.") : row.error;
    text += QByteArrayList{QByteArray::number(++number),
                           csvCell(row.movie),
                           count(row.frames),
                           count(row.maxima),
                           count(row.events),
                           csvCell(row.folder),
                           csvCell(error),
                           csvCell(row.notes.join(' '))}
                .join(',') +
            '\n';
  }
  return text;
}

}  // namespace framepeak
