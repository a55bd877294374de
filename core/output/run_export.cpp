#include "core/output/run_export.h"

#include "core/engine/kept_events.h"

namespace framepeak {

RunExport::RunExport(std::shared_ptr<const Movie> movie, Settings settings, FrameRange frames, Outputs outputs)
    : movie_(std::move(movie)),
      settings_(std::move(settings)),
      frames_(frames),
      outputs_(std::move(outputs)),
      files_(movie_->info().files, outputs_.replace) {
  outputs_.validate();
  for (const OutputKind* kind : kindsOf(outputs_)) add(kind->flag, outputs_.paths.value(kind->flag));
  if (jobs_.empty()) static_cast<void>(filesOf(settings_.job));  // With nothing to save, it still counts.
}

RunExport::JobFiles& RunExport::filesOf(Job job) {
  if (jobs_.contains(job)) return jobs_[job];
  RunReport plan = planRun(*movie_, settings_.forJob(job), std::nullopt);
  // The lag makes the jobs end at different frames. A range that runs to the end does so for both.
  const bool runsToEnd = frames_.count > 0 && frames_.end() == planRun(*movie_, settings_, std::nullopt).frames.end();
  const int end = runsToEnd ? plan.frames.end() : std::min(frames_.end(), plan.frames.end());
  plan.frames = {frames_.first, std::max(end - frames_.first, 0)};
  return jobs_[job] = {std::move(plan)};
}

void RunExport::add(const QString& flag, const QString& path) {
  const OutputKind& kind = outputKindFor(flag, path);
  const Units units = unitsOf(movie_->info(), outputs_.calibration);
  if (kind.pixelSize == OptionUse::Required && !units.pixelSizeNm) {
    throw Error(Text::tr("The %1 are in nanometres, but \"%2\" does not state its pixel size; give it (--pixel-size).")
                    .arg(flag, movie_->info().name),
                Error::Kind::Usage);
  }
  JobFiles& job = filesOf(kind.job.value_or(settings_.job));
  if (job.plan.frames.count == 0 && kind.merging == Merging::None) return;  // A stack cannot have no pages.
  job.sinks.push_back(
      kind.makeSink({files_, path, movie_->shape(), job.plan.frames, units, outputs_.zoom, outputs_.takeAnswers}));
}

RunReport RunExport::runJob(JobFiles& job, Engine& engine, const RunControl& control) {
  RunReport report = job.plan;
  report.device = engine.device();
  {
    const StageTimer fitting(report.timing.noise);
    report.noise = engine.noiseLine(report.settings, control.stop);
  }
  const QByteArray record = oneLine(runRecord(movie_->info(), report, outputs_.calibration, outputs_.keep));
  std::vector<Sink*> receivers;
  for (const auto& sink : job.sinks) {
    sink->begin(record);
    receivers.push_back(sink.get());
  }
  if (report.frames.count > 0) {
    const Timing before = report.timing;
    KeptEvents kept(outputs_.keep, unitsOf(movie_->info(), outputs_.calibration), receivers);
    report = kept.amended(engine.run(report.settings, report.frames, {&kept}, control));
    report.notes = job.plan.notes + report.notes;
    report.timing += before;
    const double countsPerPhoton = report.events.value_or(EventSummary{}).countsPerPhoton;
    if (const QString doubt = doubtAboutGain(movie_->info(), outputs_.calibration, countsPerPhoton); !doubt.isEmpty())
      report.notes << doubt;
  }
  {
    const StageTimer writing(report.timing.write);
    for (const auto& sink : job.sinks) sink->finish();
  }
  return report;
}

RunReport RunExport::run(Engine& engine, const RunControl& control) {
  const Stopwatch clock;
  engine.open(movie_);
  const Job leading = jobs_.contains(settings_.job) ? settings_.job : jobs_.begin()->first;
  RunReport report = runJob(jobs_[leading], engine, control);
  for (auto& [job, itsFiles] : jobs_) {
    if (job == leading) continue;
    const RunReport other = runJob(itsFiles, engine, control);
    report.settings.molecules = settings_.molecules;
    if (other.events) report.events = other.events;
    report.notes << other.notes;
    report.timing += other.timing;
  }
  {
    const StageTimer writing(report.timing.write);
    throwIfCancelled(control.stop);
    report.notes << files_.commit();
  }
  report.timing.total = clock.milliseconds();
  return report;
}

RunReport exportRun(Engine& engine, const std::shared_ptr<const Movie>& movie, const Settings& settings,
                    std::optional<FrameRange> frames, const Outputs& outputs, const RunControl& control) {
  return RunExport(movie, settings, planRun(*movie, settings, frames).frames, outputs).run(engine, control);
}

QString exportRecord(const MovieInfo& movie, const RunReport& report) {
  return QString::fromUtf8(oneLine(runRecord(movie, report, {}, {})));
}

}  // namespace framepeak
