#include "core/engine/engine.h"

#include "core/base/error.h"
#include "core/engine/delivery.h"
#include "core/engine/event_run.h"
#include "core/engine/feeds.h"
#include "core/method/noise_fit.h"

namespace framepeak {
namespace {

bool isOutOfMemory(const Error& error) {
  return error.kind() == Error::Kind::OutOfMemory;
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

  [[nodiscard]] bool holds(const ChunkConsumer& consumer) const {
    const int needed = consumer.remaining().end() + consumer.lag() + consumer.margin().after;
    return resident && resident->framesLoaded() >= std::min(needed, movie->frameCount());
  }

  [[nodiscard]] bool shouldBeResident(const ChunkConsumer& consumer) const {
    if (holds(consumer)) return true;
    if (residentFailed) return false;
    if (movie->deviceCopyFor(*backend)) return true;
    if (consumer.remaining() != FrameRange{0, movie->frameCount() - consumer.lag()}) return false;
    if (backend->worksInPlace(*movie)) return true;
    // The built-in CPU needs no copy of its own: this run fills the cache, and the next works in place.
    if (!backend->device().isOpenCl() && movie->hasRoomForAllFrames()) return false;
    return options.keepResident && fitsResident(movie->shape(), movie->frameCount(), backend->limits());
  }

  /// Gives `consumer` all its frames, in the quickest way that there is memory for.
  void feed(ChunkConsumer& consumer, RunReport& run) {
    if (shouldBeResident(consumer)) feedResident(consumer, run);
    feedStreamed(consumer, run);
  }

  /// Short of memory, it leaves the remaining frames to be streamed.
  void feedResident(ChunkConsumer& consumer, RunReport& run) {
    try {
      if (movie->deviceCopyFor(*backend) && !holds(consumer)) resident.reset();
      if (!resident) resident.emplace(*backend, *movie);
      run.wasResident = holds(consumer) || backend->worksInPlace(*movie);
      resident->feed(consumer, run.timing);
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
    int perChunk =
        resultsPerChunk(movie->shape(), consumer.lag(), consumer.margin(), backend->limits(), options.memoryBudget);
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
  if (settings.threshold) return std::nullopt;
  const FrameShape shape = source().shape();
  const Settings fitted = settings.fittedTo(shape, source().frameCount());
  return *cache().remember<NoiseLine>(fitted.upTo(MethodStep::Mask), [&] {
    const auto fit = cache().remember<NoiseFit>(fitted.upTo(MethodStep::Difference), [&] {
      return NoiseFit(sampleNoise(source(), fitted.lag, fitted.regionOf(shape), stop), fitted.lag, shape.isFloat());
    });
    return fit->lineFor(fitted.mask);
  });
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
  state_->backend->prepare(source().shape(), report.timing);

  Delivery delivery(*state_->backend, makeDetector(report.settings, source().shape(), report.noise), sinks, control,
                    report, state_->response);
  std::optional<EventRun> events;
  if (const Extras needs = delivery.extras(); settings.molecules || needs.events || needs.drift) {
    delivery.takeEventsFrom(events.emplace(*state_->backend, cache(), state_->options.memoryBudget,
                                           settings.drift || needs.drift, control.stop, report));
  }
  if (state_->shouldBeResident(delivery)) delivery.rememberRmsIn(state_->rmsMemo(report.settings));
  state_->feed(delivery, report);
  if (events) events->finish();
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
                    .arg(plan.settings.lag),
                Error::Kind::Usage);
  }
  return plan;
}

}  // namespace framepeak
