#include "core/engine/engine.h"

#include "core/base/error.h"
#include "core/engine/feeds.h"
#include "core/method/noise_fit.h"

namespace framepeak {
namespace {

/// Remembers the last noise line, and the fit behind it, which serves every mask.
class NoiseMemo {
 public:
  NoiseLine lineFor(const FrameSource& source, const Settings& settings, const std::stop_token& stop) {
    const std::pair key(settings.lag, settings.regionOf(source.shape()));
    if (!fit_ || key != key_) {
      fit_.emplace(sampleNoise(source, key.first, key.second, stop), key.first, source.shape().isFloat());
      key_ = key;
      mask_.reset();
    }
    if (mask_ != settings.mask) {
      line_ = fit_->lineFor(settings.mask);
      mask_ = settings.mask;
    }
    return line_;
  }

 private:
  std::pair<int, Region> key_;
  std::optional<NoiseFit> fit_;
  std::optional<Mask> mask_;
  NoiseLine line_;
};

bool isOutOfMemory(const Error& error) {
  return error.kind() == Error::Kind::OutOfMemory;
}

}  // namespace

struct Engine::State {
  std::unique_ptr<Backend> backend;
  EngineOptions options;
  std::shared_ptr<const FrameSource> source;
  NoiseMemo noise;
  std::optional<StreamedFeed> streamed;
  std::optional<ResidentFeed> resident;
  bool residentFailed = false;
  std::vector<SumBits> response;

  bool shouldBeResident(const RunReport& run) const {
    if (resident && resident->framesLoaded() >= run.frames.end() + run.settings.lag) return true;
    if (residentFailed || run.frames != run.settings.resultFrames(source->frameCount())) return false;
    return backend->worksInPlace(*source) ||
           (options.keepResident && fitsResident(source->shape(), source->frameCount(), backend->limits()));
  }

  /// Short of memory, it leaves the remaining frames to be streamed.
  void feedResident(Delivery& delivery, RunReport& run) {
    try {
      if (!resident) resident.emplace(*backend, *source);
      run.wasResident = resident->framesLoaded() >= run.frames.end() + run.settings.lag;
      resident->feed(delivery, run.settings.lag, run.settings.regionOf(source->shape()), run.timing);
    } catch (const Error& error) {
      if (!isOutOfMemory(error)) throw;
      resident.reset();
      residentFailed = true;
      run.wasResident = false;
    }
  }

  /// Short of memory, it halves its chunks and goes on.
  void feedStreamed(Delivery& delivery, RunReport& run) {
    int perChunk = resultsPerChunk(source->shape(), run.settings.lag, backend->limits(), options.memoryBudget);
    const int planned = perChunk;
    while (delivery.remaining().count > 0) {
      try {
        if (!streamed) streamed.emplace(*backend, *source);
        streamed->feed(delivery, run.settings.lag, perChunk, run.timing);
      } catch (const Error& error) {
        streamed.reset();
        perChunk = std::min(perChunk, delivery.remaining().count) / 2;
        if (!isOutOfMemory(error) || perChunk == 0) throw;
      }
    }
    if (perChunk < planned) {
      run.notes << Text::tr("%1 was short of memory, so the run went on in smaller chunks.").arg(run.device.name);
    }
  }
};

Engine::Engine(std::unique_ptr<Backend> backend, EngineOptions options) : state_(std::make_unique<State>()) {
  state_->backend = std::move(backend);
  state_->options = options;
}

Engine::~Engine() = default;

void Engine::open(std::shared_ptr<const FrameSource> source) {
  if (source == state_->source) return;
  state_->streamed.reset();
  state_->resident.reset();
  state_->residentFailed = false;
  state_->noise = {};
  state_->source = std::move(source);
}

const DeviceInfo& Engine::device() const {
  return state_->backend->device();
}

const FrameSource& Engine::source() const {
  return *state_->source;
}

bool Engine::isResident() const {
  return state_->resident && state_->resident->framesLoaded() == source().frameCount();
}

std::optional<NoiseLine> Engine::noiseLine(const Settings& settings, const std::stop_token& stop) {
  if (settings.threshold) return std::nullopt;
  return state_->noise.lineFor(source(), settings.fittedTo(source().shape(), source().frameCount()), stop);
}

RunReport Engine::run(const Settings& settings, std::optional<FrameRange> frames, const std::vector<Sink*>& sinks,
                      const RunControl& control) {
  const Stopwatch clock;
  RunReport report = planRun(source(), settings, frames);
  report.device = device();
  report.noise = noiseLine(report.settings, control.stop);
  state_->backend->prepare(source().shape(), report.timing);

  Delivery delivery(*state_->backend, makeDetector(report.settings, source().shape(), report.noise), sinks, control,
                    report, state_->response);
  if (state_->shouldBeResident(report)) state_->feedResident(delivery, report);
  state_->feedStreamed(delivery, report);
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
