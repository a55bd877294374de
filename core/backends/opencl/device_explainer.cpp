#include "core/backends/opencl/device_explainer.h"

#include "core/backends/opencl/box_workspace.h"
#include "core/backends/opencl/kernel_source.h"

namespace framepeak::opencl {
namespace {

/// Workspaces that are not in use. Allocating one takes longer than explaining its boxes.
struct Shelf {
  std::mutex mutex;
  std::vector<std::unique_ptr<BoxWorkspace>> idle;
  Stopwatch sinceLastBatch;
};

class DeviceBatch final : public BoxBatch {
 public:
  DeviceBatch(std::unique_ptr<BoxWorkspace> workspace, Shelf& shelf, bool isOnGpu)
      : workspace_(std::move(workspace)), shelf_(shelf), isOnGpu_(isOnGpu) {}

  void add(const MovieBox& box, Timing& timing) override { workspace_->add(box, timing); }

  [[nodiscard]] std::vector<lives::FinishedLife> explain(const std::stop_token& stop, Timing& timing) override {
    Timing own;
    std::vector<lives::FinishedLife> found = workspace_->explain(stop, own);
    const std::scoped_lock lock(shelf_.mutex);
    shelf_.idle.push_back(std::move(workspace_));
    // Batches that run side by side wait for each other, which must be counted neither twice nor as compiling.
    const double busy = std::exchange(shelf_.sinceLastBatch, {}).milliseconds();
    own.kernel = std::min(own.kernel, busy);
    if (isOnGpu_) own.compile = 0;
    timing += own;
    return found;
  }

 private:
  std::unique_ptr<BoxWorkspace> workspace_;
  Shelf& shelf_;
  bool isOnGpu_;
};

class DeviceExplainer final : public Explainer {
 public:
  DeviceExplainer(DeviceInfo device, std::shared_ptr<ContextPool> contexts)
      : device_(std::move(device)), contexts_(std::move(contexts)) {}

  void prepare(const std::stop_token& stop, Timing& timing) override {
    if (context_ && !context_->hasFailed()) return;
    const StageTimer timer(timing.compile);
    shelf_.idle.clear();
    context_.reset();
    try {
      std::shared_ptr<Context> context = contexts_->contextFor(device_);
      std::vector<std::string> files{"lanes.cl",  "constants.h", "types.h",   "arithmetic.cl", "box.cl",
                                     "steady.cl", "prepare.cl",  "search.cl", "scene.cl",      "fit.cl",
                                     "open.cl",   "worth.cl",    "moves.cl",  "books.cl",      "finish.cl",
                                     "stages.cl", "kernels.cl"};
      for (std::string& file : files) file.insert(0, "molecules/");
      const std::string form = "#define ITEMS_PER_GROUP " + std::to_string(itemsPerGroup(*context)) +
                               "\n#define MAY_CUT_LOOPS " + (context->imitatesGpu() ? "1\n" : "0\n");
      program_ =
          context->program(form + kernelSource(files), {8, 8, SampleType::UInt16}, stop);  // It serves all shapes.
      uploader_ = std::make_shared<Uploader>(*context);
      context_ = std::move(context);
    } catch (const cl::Error& error) {
      throw errorFor(error, device_.name);
    }
  }

  [[nodiscard]] BatchRoom roomFor(const lives::Method& method) const override {
    if (context_->isCpu()) return {};
    // The last turns of a batch keep only a few groups busy, so other batches must fill the card meanwhile.
    constexpr int kMostBatches = 4;
    constexpr int kMostBoxes = 8;
    const BoxBytes bytes(method);
    const std::uint64_t budget = device_.memoryBytes / (device_.sharesMemory ? 16 : 3);
    const auto fitting =
        static_cast<int>(std::clamp<std::uint64_t>(budget / bytes.inAll(), 1, kMostBatches * kMostBoxes));
    const int batches = std::min(fitting, fitting < 2 * kMostBatches ? 2 : kMostBatches);
    const auto inOneBuffer = std::max<std::uint64_t>(context_->largestBuffer / std::max(bytes.volume, bytes.books), 1);
    return {static_cast<int>(std::min<std::uint64_t>(fitting / batches, inOneBuffer)), batches};
  }

  [[nodiscard]] std::unique_ptr<BoxBatch> newBatch(const lives::Method& method, int boxes) override {
    return context_->guard([&] {
      std::unique_ptr<BoxWorkspace> workspace = takeIdle();
      if (!workspace) workspace = std::make_unique<BoxWorkspace>(context_, program_, uploader_);
      workspace->begin(method, boxes);
      return std::make_unique<DeviceBatch>(std::move(workspace), shelf_, !context_->isCpu());
    });
  }

 private:
  [[nodiscard]] std::unique_ptr<BoxWorkspace> takeIdle() {
    const std::scoped_lock lock(shelf_.mutex);
    if (context_->hasFailed()) shelf_.idle.clear();  // It may be short of memory.
    if (shelf_.idle.empty()) return nullptr;
    std::unique_ptr<BoxWorkspace> workspace = std::move(shelf_.idle.back());
    shelf_.idle.pop_back();
    return workspace;
  }

  DeviceInfo device_;
  std::shared_ptr<ContextPool> contexts_;
  std::shared_ptr<Context> context_;
  Program program_;
  std::shared_ptr<Uploader> uploader_;
  Shelf shelf_;
};

}  // namespace

std::unique_ptr<Explainer> explainerOn(DeviceInfo device, std::shared_ptr<ContextPool> contexts) {
  return std::make_unique<DeviceExplainer>(std::move(device), std::move(contexts));
}

}  // namespace framepeak::opencl
