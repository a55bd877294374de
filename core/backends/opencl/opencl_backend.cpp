#include "core/backends/opencl/opencl_backend.h"

#include "core/backends/opencl/device_store.h"
#include "core/backends/opencl/measures.h"
#include "core/backends/opencl/search.h"
#include "core/backends/opencl/variants.h"

namespace framepeak::opencl {
namespace {

MemoryLimits limitsOf(const Context& context) {
  // A launch should take well under 100 ms: Windows resets a GPU that is busy for 2 s.
  const bool isDiscrete = context.info.type == DeviceType::DiscreteGpu;
  const std::uint64_t perUnit = isDiscrete ? 16 << 20 : context.isCpu() ? 32 << 20 : 2 << 20;
  return {.total = context.device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
          .largestBuffer = context.device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
          .chunk = std::uint64_t{isDiscrete ? 128U : 16U} << 20,
          .launch = perUnit * context.device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()};
}

/// Everything that one backend holds on its device.
struct Connection {
  explicit Connection(std::shared_ptr<Context> shared) : context(std::move(shared)) {}

  std::shared_ptr<Context> context;
  MemoryLimits limits = limitsOf(*context);
  cl::CommandQueue queue = context->newQueue();
  std::shared_ptr<Uploader> uploader = std::make_shared<Uploader>(*context);
  TaskMaker tasks;
  Findings findings{queue, context->newQueue()};
  Measures measures;
  FrameShape shape;
  std::optional<Launcher> launcher;  ///< For frames of `shape`.
};

class OpenClBackend final : public Backend {
 public:
  OpenClBackend(std::shared_ptr<ContextPool> contexts, DeviceInfo device, const BackendOptions& options)
      : contexts_(std::move(contexts)),
        device_(std::move(device)),
        variant_(options.variant),
        search_(makeSearch(options)) {}

  [[nodiscard]] const DeviceInfo& device() const override { return device_; }
  [[nodiscard]] MemoryLimits limits() const override { return on_->limits; }

  [[nodiscard]] bool canRead(const FrameStore& store) const override {
    const auto* const onDevice = dynamic_cast<const DeviceStore*>(&store);
    return onDevice && on_ && &onDevice->context() == on_->context.get();
  }

  void prepare(FrameShape shape, Timing& timing) override {
    if (on_ && on_->launcher && on_->shape == shape) return;
    const StageTimer timer(timing.compile);
    try {
      if (!on_) on_.emplace(contexts_->contextFor(device_));
      on_->launcher.reset();
      pairsAtOnce_ = search_->pairsAtOnce(*on_->context, shape);
      on_->launcher.emplace(*on_->context, on_->queue, on_->context->program(programSource(variant_), shape));
      on_->shape = shape;
    } catch (const cl::Error& error) {
      throw errorFor(error, device_.name);
    }
  }

  [[nodiscard]] std::unique_ptr<FrameStore> allocate(FrameShape shape, int frames) override {
    return on_->context->guard(
        [&] { return std::make_unique<DeviceStore>(on_->context, on_->uploader, shape, frames); });
  }

  void findMaxima(const Pairs& pairs, const Detector& detector, Extras needs, const MaximaReceiver& receive,
                  Timing& timing) override {
    for (int first = pairs.range.first; first < pairs.range.end(); first += pairsAtOnce_) {
      const FrameRange range{first, std::min(pairsAtOnce_, pairs.range.end() - first)};
      withTask({pairs.store, pairs.shape, range, pairs.partner}, detector, timing, [&](const Task& task) {
        on_->findings.clear(*on_->launcher, task.job);
        search_->run({*on_->launcher, task, on_->tasks.cuts(), on_->findings}, timing);
        on_->findings.deliver(*on_->launcher, task, needs, receive, timing);
      });
    }
  }

  [[nodiscard]] std::vector<double> rms(const Pairs& pairs, Region region, Timing& timing) override {
    std::vector<double> result;
    withTask(pairs, {.region = region}, timing,
             [&](const Task& task) { result = on_->measures.rms(*on_->launcher, task, timing); });
    return result;
  }

  void response(const Pairs& pairs, const Mask& mask, std::span<SumBits> sums, Timing& timing) override {
    withTask(pairs, {.mask = mask}, timing,
             [&](const Task& task) { on_->measures.response(*on_->launcher, task, sums, timing); });
  }

  [[nodiscard]] double measureBandwidth() override {
    return on_->context->guard([&] { return copyRate(*on_->launcher); });
  }

 private:
  void withTask(const Pairs& pairs, const Detector& detector, Timing& timing,
                const std::function<void(const Task&)>& work) {
    on_->context->guard([&] {
      try {
        work(on_->tasks.make(*on_->launcher, pairs, detector, timing));
      } catch (...) {
        on_->launcher->abandon();
        throw;
      }
    });
  }

  std::shared_ptr<ContextPool> contexts_;
  DeviceInfo device_;
  QString variant_;
  std::optional<Connection> on_;  ///< From the first prepare() on.
  std::unique_ptr<Search> search_;
  int pairsAtOnce_ = 1;
};

}  // namespace

BackendFactory::BackendFactory() : contexts_(std::make_shared<ContextPool>()) {}

std::unique_ptr<Backend> BackendFactory::create(const DeviceInfo& device, const BackendOptions& options) const {
  return std::make_unique<OpenClBackend>(contexts_, device, options);
}

}  // namespace framepeak::opencl
