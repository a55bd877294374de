#include "app/cli/console.h"
#include "app/cli/options.h"
#include "core/base/error.h"
#include "core/engine/advice.h"
#include "core/output/export_record.h"
#include "core/output/shards/shard.h"

namespace framepeak::cli {
namespace {

QString thresholdLine(const RunReport& report) {
  if (!report.noise) return Text::tr("Threshold: %1").arg(exactText(report.settings.maxima.threshold.value_or(0)));
  return Text::tr("Threshold: %1 sigma, with variance = %2 * max(brightness, %3) %4 %5")
      .arg(report.settings.sigma)
      .arg(report.noise->slope)
      .arg(report.noise->darkest)
      .arg(report.noise->intercept < 0 ? '-' : '+')
      .arg(std::abs(report.noise->intercept));
}

QString timeLine(const Timing& timing) {
  QString line = Text::tr(
      "Time: %1 ms (open %2, compile %3, noise %4, read %5, upload %6, kernel %7, download %8, fit %9, write %10)");
  for (const double stage : {timing.total, timing.open, timing.compile, timing.noise, timing.read, timing.upload,
                             timing.kernel, timing.download, timing.fit, timing.write}) {
    line = line.arg(stage, 0, 'f', 1);
  }
  return line;
}

class Run final : public Command {
 public:
  explicit Run(Flags& flags) {
    summary_.declare(flags);
    input_.declareInputs(flags);
    input_.declareChannelAndSlice(flags);
    method_.declare(flags);
    declareShard(flags, "Only share I of N of the frames, for `merge` to join", shard_);
    device_.declare(flags);
    flags.group("Outputs");
    outputs_.declare(flags, OutputOptions::Offer::Files);
  }

  void execute(const Invocation& invocation) override {
    const Outputs outputs = outputs_.outputs();
    const Settings settings = method_.settings(outputs);
    summary_.fitAround(outputs.paths.values());

    device_.startEarly(invocation);
    const Stopwatch opening;
    const auto movie = input_.open(invocation);
    const double openMs = opening.milliseconds();
    const auto frames = method_.frames(*movie, settings);
    const int work = planRun(*movie, settings, frames).frames.count / shard_.value_or(Shard{}).count;
    const auto engine = device_.createEngine(invocation, movie->shape(), work, settings);

    RunReport report;
    {
      ProgressBar bar;
      const RunControl control = bar.control(invocation.stop);
      report = shard_ ? exportShard(*engine, movie, settings, frames, *shard_, outputs, control)
                      : exportRun(*engine, movie, settings, frames, outputs, control);
    }
    if (!shard_) report.notes << adviceNotes(*engine, report, invocation.stop);
    report.timing.open += openMs;
    report.timing.total = invocation.sinceStart.milliseconds();
    if (settings.molecules != MoleculeSettings() && !report.events && report.frames.count > 0) {
      report.notes << Text::tr("--drift and --spot-width have no effect without --events, --drift-csv or --molecules.");
    }
    tellNotes(report.notes);
    giveSummary(movie->info(), report);
  }

 private:
  void giveSummary(const MovieInfo& movie, const RunReport& report) const {
    // With --molecules, events take the place of maxima in every output.
    const bool isCounted = !report.settings.findsMolecules() || method_.hasMoleculesFlag();
    QJsonObject json{
        {"device", report.device.id},
        {"device_name", report.device.name},
        {"frames", report.frames.count},
        {"maxima", isCounted ? QJsonValue(static_cast<qint64>(report.found())) : QJsonValue()},
        {"settings", report.settings.toJson()},
        {"noise", toJson(report.noise)},
        {"notes", QJsonValue::fromVariant(movie.notes + report.notes)},
        {"timing_ms", toJson(report.timing)},
    };
    QStringList lines;
    if (!report.settings.findsMolecules()) {
      lines << Text::tr("Maxima: %1 in %2 frames").arg(report.maxima).arg(report.frames.count) << thresholdLine(report);
    }
    if (const std::optional<EventSummary>& events = report.events) {
      json["events"] = static_cast<qint64>(events->count);
      json["spot_width_px"] = events->spotWidth > 0 ? QJsonValue(events->spotWidth) : QJsonValue();
      lines << Text::tr("Events: %1 in %2 frames").arg(events->count).arg(report.frames.count);
      if (events->spotWidth > 0) lines << Text::tr("Spot width: %1 pixels").arg(events->spotWidth, 0, 'f', 2);
    }
    summary_.give(json, lines << device_.describe(report.device) << timeLine(report.timing));
  }

  Summary summary_;
  InputOptions input_;
  MethodOptions method_;
  DeviceOptions device_;
  std::optional<Shard> shard_;
  OutputOptions outputs_;
};

const Registration<Run> kRun({
    .name = "run",
    .place = 10,
    .summary = "Find the maxima or the molecules of a movie, and export them",
    .examples = {"movie.tif --csv maxima.csv --maps maps.tif", "sample:blinking --sum sum.png --zoom 4",
                 "frames/ --mask none --neighbourhood cross --threshold 0 --csv -",
                 "movie.tif --device gpu --frames 1:500 --json"},
});

}  // namespace
}  // namespace framepeak::cli
