#include "core/engine/engine.h"

#include "core/base/error.h"
#include "core/engine/feeds.h"
#include "core/engine/maxima_run.h"
#include "core/engine/molecule_run.h"
#include "core/method/noise/noise_fit.h"

namespace framepeak {
namespace {

bool isOutOfMemory(const Error& error) {
  return error.kind() == Error::Kind::OutOfMemory;
}

/// The end of the frames that a run reads.
int endOf(const RunReport& run) {
  return run.frames.end() + run.settings.maxima.lag;
}

}  // namespace

struct Engine::State {
  std::unique_ptr<Backend> backend;
  EngineOptions options;
  std::shared_ptr<MovieCache> movie;
  std::optional<StreamedFeed> streamed;
  std::optional<ResidentFeed> resident;
  bool residentFailed = false;
  std::vector<SumBits> response;
  Settings rmsKey;
  std::vector<double> rms;  ///< Kept for a resident movie only, whose length is bounded.

  /// Whether the device has the movie's frames up to `end`.
  [[nodiscard]] bool holds(int end) const { return resident && resident->framesLoaded() >= end; }

  [[nodiscard]] bool shouldBeResident(const RunReport& run) const {
    if (holds(endOf(run))) return true;
    if (residentFailed) return false;
    if (movie->deviceCopyFor(*backend)) return true;
    if (run.frames != run.settings.resultFrames(movie->frameCount())) return false;
    if (backend->worksInPlace(*movie)) return true;
    if (const DeviceInfo& device = backend->device();
        movie->keepsFrames() && (device.sharesMemory || !device.isOpenCl())) {
      // This run fills the cache, and the next works in place. A device that cannot shares the cache's budget.
      if (movie->inMemory().empty() || !movie->hasRoomForACopy()) return false;
    }
    return options.keepResident && fitsResident(movie->shape(), movie->frameCount(), backend->limits());
  }

  void findMaxima(RunReport& run, Extras needs, const MaximaRun::Deliver& deliver) {
    backend->prepare(movie->shape(), run.timing);
    MaximaRun maxima(*backend, makeDetector(run.settings, movie->shape(), run.noise), needs, run, response, deliver);
    feed(maxima, run);
  }

  void findMolecules(RunReport& run, Extras needs, const MaximaRun::Deliver& deliver, const std::stop_token& stop) {
    MoleculeRun molecules(*backend, *movie, options.memoryBudget, needs.drift, stop, run);
    const auto addEvents = [&](FrameResult result) {
      molecules.addTo(result);
      deliver(result);
    };
    if (needs.rms || needs.response) {  // A pane or a table shows the difference beside the events.
      backend->prepare(movie->shape(), run.timing);
      MaximaRun differences(*backend, std::nullopt, needs, run, response, addEvents);
      feed(differences, run);
    } else {
      for (int frame = run.frames.first; frame < run.frames.end(); ++frame) addEvents({frame});
    }
    molecules.finish();
  }

  /// Gives `maxima` all its frames, in the quickest way that there is memory for.
  void feed(MaximaRun& maxima, RunReport& run) {
    if (shouldBeResident(run)) {
      maxima.rememberRmsIn(rmsMemo(run.settings));
      useResident(run, [&] { resident->feed(maxima, run.timing); });
    }
    feedStreamed(maxima, run);
  }

  /// Short of memory, it gives up the device's copy, and leaves the remaining frames to be streamed.
  void useResident(RunReport& run, const std::function<void()>& work) {
    try {
      if (movie->deviceCopyFor(*backend) && !holds(endOf(run))) resident.reset();
      if (!resident) resident.emplace(*backend, *movie);
      run.wasResident = holds(endOf(run)) || backend->worksInPlace(*movie);
      work();
    } catch (const Error& error) {
      if (!isOutOfMemory(error)) throw;
      resident.reset();
      movie->setDeviceCopy(nullptr);
      residentFailed = true;
      run.wasResident = false;
    }
  }

  /// Short of memory, it halves its chunks and goes on.
  void feedStreamed(ChunkConsumer& consumer, RunReport& run) {
    int perChunk = resultsPerChunk(movie->shape(), consumer.lag(), backend->limits(), options.memoryBudget);
    const int planned = perChunk;
    while (consumer.remaining().count > 0) {
      try {
        if (!streamed) streamed.emplace(*backend, *movie);
        streamed->feed(consumer, perChunk, run.timing);
      } catch (const Error& error) {
        streamed.reset();
        perChunk = std::min(perChunk, consumer.remaining().count) / 2;
        if (!isOutOfMemory(error) || perChunk == 0) throw;
      }
    }
    if (perChunk < planned) {
      run.notes << Text::tr("%1 was short of memory, so the run went on in smaller chunks.").arg(run.device.name);
    }
  }

  [[nodiscard]] std::span<double> rmsMemo(const Settings& settings) {
    if (const Settings key = settings.upTo(MethodStep::Difference); rms.empty() || key != rmsKey) {
      rmsKey = key;
      rms.assign(movie->frameCount(), -1);
    }
    return rms;
  }
};

Engine::Engine(std::unique_ptr<Backend> backend, EngineOptions options) : state_(std::make_unique<State>()) {
  state_->backend = std::move(backend);
  state_->options = options;
}

Engine::~Engine() = default;

void Engine::open(const std::shared_ptr<const FrameSource>& source) {
  if (state_->movie && (source == state_->movie || source == state_->movie->source())) return;
  openCached(std::make_shared<MovieCache>(source));
}

void Engine::openCached(std::shared_ptr<MovieCache> movie) {
  if (movie == state_->movie) return;
  state_->streamed.reset();
  state_->resident.reset();
  state_->residentFailed = false;
  state_->rms.clear();
  state_->movie = std::move(movie);
}

const DeviceInfo& Engine::device() const {
  return state_->backend->device();
}

const FrameSource& Engine::source() const {
  return *state_->movie;
}

MovieCache& Engine::cache() const {
  return *state_->movie;
}

bool Engine::isResident() const {
  return (state_->resident && state_->resident->framesLoaded() == source().frameCount()) ||
         state_->backend->worksInPlace(source());
}

std::optional<NoiseLine> Engine::noiseLine(const Settings& settings, const std::stop_token& stop) {
  if (settings.findsMolecules() || settings.maxima.threshold) return std::nullopt;
  const FrameShape shape = source().shape();
  const auto fitNoise = [&](const Settings& key) {
    return NoiseFit(sampleNoise(source(), key.maxima.lag, key.regionOf(shape), stop), key.maxima.lag, shape.isFloat());
  };
  const auto lineOf = [&](const Settings& key) {
    return cache().remember<NoiseFit>(key, MethodStep::Difference, fitNoise)->lineFor(key.maxima.mask);
  };
  return *cache().remember<NoiseLine>(settings.fittedTo(shape, source().frameCount()), MethodStep::Mask, lineOf);
}

RunReport Engine::run(const Settings& settings, std::optional<FrameRange> frames, const std::vector<Sink*>& sinks,
                      const RunControl& control) {
  const Stopwatch clock;
  const double pausedBefore = millisecondsPaused();
  RunReport report = planRun(source(), settings, frames);
  report.device = device();
  {
    const StageTimer fitting(report.timing.noise);
    report.noise = noiseLine(report.settings, control.stop);
  }

  Extras needs;
  for (const Sink* sink : sinks) needs = needs | sink->needs();
  const auto deliver = [&](const FrameResult& result) {
    throwIfCancelled(control.stop);
    if (!sinks.empty()) {
      const StageTimer writing(report.timing.write);
      for (Sink* sink : sinks) sink->take(result);
    }
    if (control.progress) control.progress(result.frame + 1 - report.frames.first, report.frames.count);
  };
  if (settings.findsMolecules()) {
    state_->findMolecules(report, needs, deliver, control.stop);
  } else {
    state_->findMaxima(report, needs, deliver);
  }
  report.timing.paused = millisecondsPaused() - pausedBefore;
  report.timing.total = clock.milliseconds();
  return report;
}

RunReport planRun(const FrameSource& movie, const Settings& settings, std::optional<FrameRange> frames) {
  RunReport plan;
  plan.settings = settings.fittedTo(movie.shape(), movie.frameCount(), &plan.notes);
  const FrameRange all = plan.settings.resultFrames(movie.frameCount());
  plan.frames = frames.value_or(all);
  if (plan.frames.first < 0 || plan.frames.count < 1 || plan.frames.count > all.count - plan.frames.first) {
    throw Error(Text::tr("The frames must lie within 1:%1, since the input has %2 and the lag is %3.")
                    .arg(all.count)
                    .arg(movie.frameCount())
                    .arg(plan.settings.maxima.lag),
                Error::Kind::Usage);
  }
  return plan;
}

}  // namespace framepeak
