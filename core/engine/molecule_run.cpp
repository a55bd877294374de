#include "core/engine/molecule_run.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/method/events/calibrate.h"

namespace framepeak {
namespace {

/// Where the variance of the noise would reach 0.
float darkLevelOf(const Camera& camera) {
  return (camera.darkest - (camera.slope > 0 ? 1 / camera.slope : 0)) / camera.scale;
}

}  // namespace

MoleculeRun::MoleculeRun(Backend& backend, MovieCache& movie, std::uint64_t memoryBudget, bool withDrift,
                         const std::stop_token& stop, RunReport& report)
    : backend_(backend), movie_(movie), memoryBudget_(memoryBudget), stop_(stop), report_(report) {
  const Settings& settings = report.settings;
  {
    // Both are of the whole movie, so that a range only leaves rows out.
    const StageTimer measuring(report.timing.noise);
    calibration_ = movie.remember<Calibration>(settings, MethodStep::Calibration, [&](const Settings& key) {
      Timing inner;
      Calibration calibration = calibrate(movie, key.molecules.spotWidth, finder(inner), stop);
      report.timing.compile += inner.compile;
      return calibration;
    });
    if (withDrift || settings.molecules.drift) {
      drift_ =
          movie.remember<Drift>(settings, MethodStep::Drift, [&](const Settings& key) { return driftOfMovie(key); });
    }
  }
  stream_ = std::make_unique<EventStream>(streamOf(settings, report.frames, kMaxFrames, report.timing));
}

CandidateFinder MoleculeRun::finder(Timing& timing) {
  return [this, &timing](const CandidateSearch& search, const Footage& footage, FrameRange frames) {
    return backend_.findCandidates(search, footage, frames, movie_.deviceCopyFor(backend_).get(), timing);
  };
}

EventStream MoleculeRun::streamOf(const Settings& settings, FrameRange frames, int mostAtOnce, Timing& timing) {
  // A batch should be long beside the frames around it, and give every core work. A device holds a copy of it.
  const FrameShape shape = movie_.shape();
  const std::uint64_t wanted = std::max<std::uint64_t>(64 * shape.bytes(), (std::uint64_t{8} << 20) * coreCount());
  const std::uint64_t room =
      std::min(memoryBudget_ / (backend_.device().isOpenCl() ? 4 : 2), backend_.limits().largestBuffer);
  const int batch = std::min(EventStream::batchFor(shape, std::min(wanted, room)), mostAtOnce);
  return {movie_, *calibration_, settings, finder(timing), {frames, batch, stop_}};
}

Drift MoleculeRun::driftOfMovie(const Settings& settings) {
  const auto sample = [&](FrameRange frames, std::size_t most) {
    Timing inner;
    EventStream stream = streamOf(settings, frames, 64, inner);
    std::vector<Event> events;
    for (int frame = frames.first; frame < frames.end() && events.size() < most; ++frame) {
      std::ranges::copy(stream.eventsOf(frame, inner), std::back_inserter(events));
    }
    return events;
  };
  return measureDrift(movie_, sample, stop_);
}

void MoleculeRun::addTo(FrameResult& result) {
  result.drift = drift_->path.at(result.frame);
  events_.clear();
  for (Event event : stream_->eventsOf(result.frame, report_.timing)) {
    if (report_.settings.molecules.drift) event.correction = result.drift;
    event.darkLevel = darkLevelOf(calibration_->camera);
    events_.push_back(event);
  }
  result.events = events_;
  count_ += events_.size();
}

void MoleculeRun::finish() {
  const float width = calibration_->width;
  report_.events = {count_, report_.settings.molecules.spotWidth.value_or(width > 0 ? ownWidth(width) : 0),
                    calibration_->camera.slope / calibration_->camera.scale, darkLevelOf(calibration_->camera)};
  report_.notes << calibration_->notes << stream_->notes() << drift_->notes;
  if (count_ == 0 && width > 0 && report_.frames == report_.settings.resultFrames(movie_.frameCount())) {
    report_.notes << Text::tr("No molecules were found: no spot steps in this direction by %1 times its noise.")
                         .arg(report_.settings.sigma);
  }
}

}  // namespace framepeak
