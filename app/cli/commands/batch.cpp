#include "core/output/batch/batch.h"

#include <QDir>
#include <QJsonArray>

#include <algorithm>

#include "app/cli/console.h"
#include "app/cli/figure_flags.h"
#include "app/cli/options.h"
#include "core/input/own_exports.h"
#include "core/output/export_record.h"

namespace framepeak::cli {
namespace {

QJsonObject toJson(const BatchRow& row) {
  const bool hasFailed = !row.hasCounts();
  return {{"movie", row.movie},
          {"folder", row.folder},
          {"frames", hasFailed ? QJsonValue() : row.frames},
          {"maxima", hasFailed ? QJsonValue() : row.maxima},
          {"events", hasFailed ? QJsonValue() : numberOrNull(row.events)},
          {"up_to_date", row.state == BatchRow::State::UpToDate},
          {"error", hasFailed ? row.error : QJsonValue()},
          {"notes", QJsonArray::fromStringList(row.notes)}};
}

QString outcomeOf(const BatchRow& row) {
  if (row.state == BatchRow::State::Failed) return Text::tr("failed. %1").arg(row.error);
  if (row.state == BatchRow::State::PassedOver) return Text::tr("passed over. %1").arg(row.error);
  QStringList found;
  if (row.events) found << Text::tr("%1 events").arg(*row.events);
  if (!row.events || row.maxima > 0) found << Text::tr("%1 maxima").arg(row.maxima);
  const QString counts = Text::tr("%1 in %2 frames").arg(found.join(Text::tr(" and "))).arg(row.frames);
  return row.state == BatchRow::State::UpToDate ? Text::tr("%1 (up to date)").arg(counts) : counts;
}

class BatchCommand final : public Command {
 public:
  explicit BatchCommand(Flags& flags) {
    flags.text({"-o,--output", "FOLDER", "Gets summary.csv, and a folder for each movie", true}, order_.folder);
    flags.toggle("--list", "Only name the movies that would be done", isListOnly_);
    declareShard(flags, "Only every Nth movie from the Ith on, and no summary", order_.shard);
    flags.toggle("--summary-only", "Only write the summary of what is done", order_.isSummaryOnly);
    summary_.declare(flags);
    input_.declareInputs(flags);
    input_.declareChannelAndSlice(flags);
    method_.declare(flags);
    device_.declare(flags);
    flags.group("Outputs for each movie; NAME is the file's name in that movie's folder");
    outputs_.declare(flags, OutputOptions::Offer::Names);
    flags.value({"--figure", "[NAME]", "A figure as .png, .svg, .pdf or .gif; --show says of what", false, true},
                [this](const QString& name) { order_.figureName = name.isEmpty() ? "figure.png" : name; });
    figure_.declare(flags, FigureKind::Sum);
  }

  void execute(const Invocation& invocation) override {
    order_.inputs = input_.inputs;
    order_.selection = input_.selection;
    order_.settings = method_.settings();
    order_.firstFrame = method_.firstFrame();
    order_.lastFrame = method_.lastFrame();
    order_.outputs = outputs_.outputs();
    for (const QString& name : order_.outputs.paths) refuseIfMovie(name);
    refuseIfMovie(order_.figureName);
    if (isListOnly_) return list(invocation);
    if (!order_.figureName.isEmpty()) {
      const int zoom = order_.outputs.zoom;
      order_.figure =
          figure_.options(zoom > 1 ? std::optional(zoom) : std::nullopt, order_.outputs.calibration.pixelSizeNm);
      order_.renderer = &loadFigureRenderer();
    }
    giveSummary(run(invocation));
  }

 private:
  /// In `batch --maps *.tif`, the first movie would be taken for the name, and silently left out.
  static void refuseIfMovie(const QString& name) {
    const QFileInfo file(name);
    const bool isMovie =
        file.isDir() || (file.isFile() && isTiffPath(name) && originsOf({name}).front() != Origin::Result);
    if (!isMovie) return;
    throw Error(Text::tr("\"%1\" follows an output's flag, but looks like an input; name the inputs first.").arg(name),
                Error::Kind::Usage);
  }

  void requireAMovie(const std::vector<BatchRow>& rows) const {
    if (rows.empty() || std::ranges::count(rows, BatchRow::State::PassedOver, &BatchRow::state) < std::ssize(rows))
      return;
    throw Error(Text::tr("There is no TIFF movie in %1.").arg(order_.inputs.join(", ")));
  }

  void list(const Invocation& invocation) const {
    QStringList names;
    const std::vector<BatchRow> rows = listBatch(order_, invocation.stop);
    for (const BatchRow& row : rows) {
      if (row.state == BatchRow::State::PassedOver) {
        tellNotes({row.error});
      } else {
        names << row.movie;
      }
    }
    requireAMovie(rows);
    summary_.give({{"movies", QJsonArray::fromStringList(names)}}, names);
  }

  std::vector<BatchRow> run(const Invocation& invocation) {
    const auto provideEngine = [&](const Movie& first, int moviesLeft) -> Engine& {
      const auto frames = std::min<qint64>(qint64{first.frameCount()} * moviesLeft, kMaxFrames);
      engine_ = device_.createEngine(invocation, first.shape(), static_cast<int>(frames), order_.settings);
      return *engine_;
    };
    ProgressBar bar;
    const RunControl shown = bar.control(invocation.stop);
    qsizetype movies = 0;
    const auto placeOf = [&](int index) { return QString("%1/%2").arg(index + 1).arg(movies); };
    return runBatch(order_, provideEngine,
                    {.stop = invocation.stop,
                     .waiting = [](const QString& reason) { tell(reason); },
                     .listed = [&](const std::vector<BatchRow>& rows) { movies = std::ssize(rows); },
                     .progress =
                         [&](int index, int done, int total) {
                           bar.setLabel(Text::tr("Movie %1").arg(placeOf(index)));
                           if (shown.progress) shown.progress(done, total);
                         },
                     .finished =
                         [&](int index, const BatchRow& row) {
                           bar.clear();
                           tell(QString("%1 %2: %3").arg(placeOf(index), row.movie, outcomeOf(row)));
                           tellNotes(row.notes);
                         }});
  }

  void giveSummary(const std::vector<BatchRow>& rows) const {
    const auto countOf = [&](BatchRow::State state) {
      return static_cast<int>(std::ranges::count(rows, state, &BatchRow::state));
    };
    const int done = countOf(BatchRow::State::Done);
    const int upToDate = countOf(BatchRow::State::UpToDate);
    const int failed = countOf(BatchRow::State::Failed);
    const int passedOver = countOf(BatchRow::State::PassedOver);
    QJsonArray movies;
    for (const BatchRow& row : rows) movies << toJson(row);
    QStringList lines{Text::tr("Movies: %1 done, %2 up to date, %3 failed").arg(done).arg(upToDate).arg(failed)};
    if (passedOver > 0) lines.front() += Text::tr(", %1 passed over").arg(passedOver);
    if (engine_) lines << device_.describe(engine_->device());
    if (!order_.shard)
      lines << Text::tr("Summary: %1").arg(QDir::toNativeSeparators(QDir(order_.folder).filePath(kBatchSummaryName)));
    summary_.give({{"movies", movies},
                   {"done", done},
                   {"up_to_date", upToDate},
                   {"failed", failed},
                   {"passed_over", passedOver},
                   {"device", engine_ ? engine_->device().id : QJsonValue()}},
                  lines);
    if (failed > 0) throw Error(Text::tr("%1 of %2 movies failed.").arg(failed).arg(std::ssize(rows) - passedOver));
    requireAMovie(rows);
  }

  BatchOrder order_;
  bool isListOnly_ = false;
  Summary summary_;
  InputOptions input_;
  MethodOptions method_;
  DeviceOptions device_;
  OutputOptions outputs_;
  FigureFlags figure_;
  std::unique_ptr<Engine> engine_;
};

const Registration<BatchCommand> kBatch({
    .name = "batch",
    .place = 15,
    .summary = "Do each movie of a folder on its own, with one summary",
    .examples = {"monday/ -o results", "monday/ tuesday/ -o results --events --maps --figure sum.png"},
});

}  // namespace
}  // namespace framepeak::cli
