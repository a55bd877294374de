#include "core/output/batch/batch.h"

#include <QDir>
#include <QRegularExpression>

#include "core/base/csv_text.h"
#include "core/input/movie_list.h"
#include "core/output/batch/batch_answers.h"
#include "core/output/batch/batch_movie.h"
#include "core/output/batch/results_folder.h"
#include "core/output/figures/figure_format.h"

namespace framepeak {
namespace {

std::vector<BatchRow> rowsOf(const BatchOrder& order, const std::stop_token& stop) {
  std::vector<BatchRow> rows;
  for (const ListedMovie& movie : listMovies(order.inputs, order.selection.pattern, order.folder, stop)) {
    const auto state = movie.obstacle.isEmpty() ? BatchRow::State::Waiting : BatchRow::State::PassedOver;
    rows.push_back({.movie = movie.name, .inputs = movie.inputs, .state = state, .error = movie.obstacle});
  }
  return rows;
}

std::vector<BatchRow> shareOf(std::vector<BatchRow> rows, const std::optional<Shard>& shard) {
  if (!shard) return rows;
  std::vector<BatchRow> share;
  int movies = 0;
  for (BatchRow& row : rows) {
    if (row.state == BatchRow::State::PassedOver) continue;
    if (movies++ % shard->count == shard->number - 1) share.push_back(std::move(row));
  }
  return share;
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
        rows_(rowsOf(order, control.stop)) {}

  std::vector<BatchRow> run() {
    if (!QDir().mkpath(order_.folder)) throw writeError(order_.folder, Text::tr("the folder cannot be made"));
    std::optional<ResultsLock> lock;
    if (!order_.shard) lock.emplace(order_.folder, kBatchSummaryName, control_);
    assignFolders(rows_, order_, control_.stop);
    rows_ = shareOf(std::move(rows_), order_.shard);
    OutputSet files({}, order_.outputs.replace);
    OutputFile* const summary = order_.shard ? nullptr : &files.add(order_.folder + '/' + kBatchSummaryName);
    if (control_.listed) control_.listed(rows_);

    const std::optional<Error> stopped = errorFrom([&] {
      for (int index = 0; index < std::ssize(rows_); ++index) {
        if (rows_[index].state != BatchRow::State::PassedOver) rows_[index] = finish(index);
        if (control_.finished) control_.finished(index, rows_[index]);
      }
    });
    // Also after a cancel, so that no summary from other settings stays beside these outputs.
    if (summary && (!stopped || engine_)) {
      summary->write(batchSummary(withEarlierRows(rows_, order_)));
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
      error = errorFrom([&] {
        // The tasks of a job array do not hold the summary, so each movie is guarded too.
        const ResultsLock lock(order_.folder, row.folder, control_);
        movie->update(*engine_, {control_.stop, progress});
      });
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
  return shareOf(rowsOf(order, stop), order.shard);
}

std::vector<BatchRow> runBatch(const BatchOrder& order, const EngineProvider& provideEngine,
                               const BatchControl& control) {
  return BatchRun(order, provideEngine, control).run();
}

QByteArray batchSummary(const std::vector<BatchRow>& rows) {
  // Without this mark, Excel reads the names in the system's old code page.
  QByteArray text =
      "\xEF\xBB\xBF"
      "number,movie,frames,maxima,events,folder,error,notes";
  const bool hasAnswers = std::ranges::any_of(rows, [](const BatchRow& row) { return !row.answers.empty(); });
  text += (hasAnswers ? ',' + answerHeadings().join(',') : QByteArray()) + '\n';
  int number = 0;
  for (const BatchRow& row : rows) {
    const auto count = [&](std::optional<qint64> value) {
      return row.hasCounts() && value ? QByteArray::number(*value) : QByteArray();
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
                .join(',');
    text += (hasAnswers ? ',' + answerCells(row.hasCounts() ? row.answers : Answers()).join(',') : QByteArray()) + '\n';
  }
  return text;
}

}  // namespace framepeak
