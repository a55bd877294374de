#include "core/output/run_export.h"

namespace framepeak {

RunExport::RunExport(std::shared_ptr<const Movie> movie, RunReport plan, Outputs outputs)
    : movie_(std::move(movie)),
      plan_(std::move(plan)),
      outputs_(std::move(outputs)),
      files_(movie_->info().files, outputs_.replace) {
  outputs_.validate();
  for (const OutputKind* kind : kindsOf(outputs_)) add(kind->flag, outputs_.paths.value(kind->flag));
}

void RunExport::add(const QString& flag, const QString& path) {
  const OutputKind& kind = outputKindFor(flag, path);
  const Units units = unitsOf(movie_->info(), outputs_.calibration);
  if (kind.pixelSize == OptionUse::Required && !units.pixelSizeNm) {
    throw Error(Text::tr("The %1 are in nanometres, but \"%2\" does not state its pixel size; give it (--pixel-size).")
                    .arg(flag, movie_->info().name),
                Error::Kind::Usage);
  }
  if (plan_.frames.count == 0 && kind.merging == Merging::None) return;  // A stack cannot have no pages.
  sinks_.push_back(kind.makeSink({files_, path, movie_->shape(), plan_.frames, units, outputs_.zoom}));
}

RunReport RunExport::run(Engine& engine, const RunControl& control) {
  const Stopwatch clock;
  engine.open(movie_);
  plan_.device = engine.device();
  {
    const StageTimer fitting(plan_.timing.noise);
    plan_.noise = engine.noiseLine(plan_.settings, control.stop);
  }

  const QByteArray record = oneLine(runRecord(movie_->info(), plan_, outputs_.calibration));
  std::vector<Sink*> receivers;
  for (const auto& sink : sinks_) {
    sink->begin(record);
    receivers.push_back(sink.get());
  }
  RunReport report = plan_;
  if (plan_.frames.count > 0) {
    report = engine.run(plan_.settings, plan_.frames, receivers, control);
    report.notes = plan_.notes + report.notes;
    report.timing += plan_.timing;
    const double countsPerPhoton = report.events.value_or(EventSummary{}).countsPerPhoton;
    if (const QString doubt = doubtAboutGain(movie_->info(), outputs_.calibration, countsPerPhoton); !doubt.isEmpty())
      report.notes << doubt;
  }
  {
    const StageTimer writing(report.timing.write);
    for (const auto& sink : sinks_) sink->finish();
    throwIfCancelled(control.stop);
    report.notes << files_.commit();
  }
  report.timing.total = clock.milliseconds();
  return report;
}

RunReport exportRun(Engine& engine, const std::shared_ptr<const Movie>& movie, const Settings& settings,
                    std::optional<FrameRange> frames, const Outputs& outputs, const RunControl& control) {
  return RunExport(movie, planRun(*movie, settings, frames), outputs).run(engine, control);
}

QString exportRecord(const MovieInfo& movie, const RunReport& report) {
  return QString::fromUtf8(oneLine(runRecord(movie, report, {})));
}

}  // namespace framepeak
