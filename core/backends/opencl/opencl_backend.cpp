#include "core/backends/opencl/opencl_backend.h"

#include "core/backends/opencl/device_explainer.h"
#include "core/backends/opencl/device_store.h"
#include "core/backends/opencl/measures.h"
#include "core/backends/opencl/search.h"
#include "core/backends/opencl/variants.h"

namespace framepeak::opencl {
namespace {

MemoryLimits limitsOf(const Context& context) {
  // With the usual settings a call takes well under 100 ms, so a run is quick to cancel.
  const bool isDiscrete = context.info.type == DeviceType::DiscreteGpu;
  const std::uint64_t perUnit = isDiscrete ? 16 << 20 : context.isCpu() ? 32 << 20 : 2 << 20;
  return {.total = context.device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
          .largestBuffer = context.largestBuffer,
          .chunk = std::uint64_t{isDiscrete ? 128U : 16U} << 20,
          .launch = perUnit * context.computeUnits};
}

/// Everything that one backend holds on its device.
struct Connection {
  explicit Connection(std::shared_ptr<Context> shared) : context(std::move(shared)) {}

  std::shared_ptr<Context> context;
  MemoryLimits limits = limitsOf(*context);
  cl::CommandQueue queue = context->newQueue();
  std::shared_ptr<Uploader> uploader = std::make_shared<Uploader>(*context);
  KernelInputsMaker inputs;
  Compaction compaction{queue, context->newQueue()};
  Measures measures;

  FrameShape shape;
  std::optional<Launcher> launcher;  ///< For frames of `shape`.
};

class OpenClBackend final : public Backend {
 public:
  OpenClBackend(std::shared_ptr<ContextPool> contexts, DeviceInfo device, const BackendOptions& options)
      : contexts_(std::move(contexts)),
        device_(std::move(device)),
        search_(variantCalled(options.variant), options.workGroupSize),
        mostCopyBytes_(options.mostCopyBytes) {
    contexts_->startEarly(device_);
  }

  [[nodiscard]] const DeviceInfo& device() const override { return device_; }
  [[nodiscard]] MemoryLimits limits() const override { return connection_->limits; }

  [[nodiscard]] bool worksInPlace(const FrameSource& source) const override {
    return connection_ && DeviceStore::canLieIn(source, *connection_->context);
  }

  [[nodiscard]] bool canRead(const FrameStore& store) const override {
    const auto* const onDevice = dynamic_cast<const DeviceStore*>(&store);
    return onDevice && connection_ && &onDevice->context() == connection_->context.get();
  }

  void prepare(FrameShape shape, Timing& timing) override {
    if (connection_ && connection_->launcher && connection_->shape == shape) return;
    const StageTimer timer(timing.compile);
    try {
      if (!connection_) connection_.emplace(contexts_->contextFor(device_));
      connection_->launcher.reset();
      pairsAtOnce_ = search_.pairsAtOnce(*connection_->context, shape);
      connection_->launcher.emplace(*connection_->context, connection_->queue,
                                    connection_->context->program(search_.variant().source(), shape));
      connection_->shape = shape;
    } catch (const cl::Error& error) {
      throw errorFor(error, device_.name);
    }
  }

  [[nodiscard]] std::unique_ptr<FrameStore> allocate(FrameShape shape, int frames) override {
    return connection_->context->guard(
        [&] { return std::make_unique<DeviceStore>(connection_->context, connection_->uploader, shape, frames); });
  }

  [[nodiscard]] std::unique_ptr<FrameStore> allocateFor(const FrameSource& movie) override {
    if (!worksInPlace(movie)) return Backend::allocateFor(movie);
    return connection_->context->guard([&] { return std::make_unique<DeviceStore>(connection_->context, movie); });
  }

  void findMaxima(const Pairs& pairs, const Detector& detector, Extras needs, const MaximaReceiver& receive,
                  Timing& timing) override {
    for (int first = pairs.range.first; first < pairs.range.end(); first += pairsAtOnce_) {
      const FrameRange range{first, std::min(pairsAtOnce_, pairs.range.end() - first)};
      withInputs({pairs.store, pairs.shape, range, pairs.partner}, detector, timing, [&](const KernelInputs& inputs) {
        connection_->compaction.clear(*connection_->launcher, inputs.params);
        search_.run(*connection_->launcher, inputs, connection_->compaction, timing);
        connection_->compaction.collect(*connection_->launcher, inputs, needs, receive, timing);
      });
    }
  }

  [[nodiscard]] std::vector<double> rms(const Pairs& pairs, Region region, Timing& timing) override {
    std::vector<double> result;
    withInputs(pairs, {.region = region}, timing, [&](const KernelInputs& inputs) {
      result = connection_->measures.rms(*connection_->launcher, inputs, timing);
    });
    return result;
  }

  void response(const Pairs& pairs, const Mask& mask, std::span<SumBits> sums, Timing& timing) override {
    const std::size_t pixels = pairs.shape.pixels();
    for (int i = 0; i < pairs.range.count; ++i) {
      const Pairs one{pairs.store, pairs.shape, {pairs.range.first + i, 1}, pairs.partner};
      withInputs(one, {.mask = mask}, timing, [&](const KernelInputs& inputs) {
        connection_->measures.response(*connection_->launcher, inputs, sums.subspan(i * pixels, pixels), timing);
      });
    }
  }

  [[nodiscard]] Explainer& explainer() override { return *explainer_; }

  [[nodiscard]] double measureBandwidth() override {
    return connection_->context->guard([&] { return copyRate(*connection_->launcher, mostCopyBytes_); });
  }

 private:
  void withInputs(const Pairs& pairs, const Detector& detector, Timing& timing,
                  const std::function<void(const KernelInputs&)>& work) {
    connection_->context->guard([&] {
      try {
        work(connection_->inputs.make(*connection_->launcher, pairs, detector, timing));
      } catch (...) {
        connection_->launcher->abandon();
        throw;
      }
    });
  }

  std::shared_ptr<ContextPool> contexts_;
  DeviceInfo device_;
  std::optional<Connection> connection_;  ///< From the first prepare() on.
  std::unique_ptr<Explainer> explainer_ = explainerOn(device_, contexts_);
  Search search_;
  std::uint64_t mostCopyBytes_;
  int pairsAtOnce_ = 1;
};

}  // namespace

BackendFactory::BackendFactory(std::optional<double> loadsPerLaunch, ProgramGuard programGuard)
    : contexts_(std::make_shared<ContextPool>(loadsPerLaunch, std::move(programGuard))) {}

std::unique_ptr<Backend> BackendFactory::create(const DeviceInfo& device, const BackendOptions& options) const {
  return std::make_unique<OpenClBackend>(contexts_, device, options);
}

}  // namespace framepeak::opencl
