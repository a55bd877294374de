#include "core/backends/opencl/box_workspace.h"

#include <cstring>

#include "core/base/text.h"

namespace framepeak::opencl {
namespace {

using namespace lives;

/// The planes of a box, as frames of the size of its tile.
class PlaneSource final : public FrameSource {
 public:
  explicit PlaneSource(const MovieBox& box) : box_(box) {}

  [[nodiscard]] FrameShape shape() const override { return {box_.tile.width, box_.tile.height, box_.type}; }
  [[nodiscard]] int frameCount() const override { return box_.planeCount(); }

  void read(int index, std::span<std::byte> destination) const override {
    const std::size_t row = shape().sampleBytes() * box_.tile.width;
    const std::size_t pitch = shape().sampleBytes() * box_.pitch;
    for (int y = 0; y < box_.tile.height; ++y)
      std::memcpy(&destination[row * y], box_.pixels[index].get() + pitch * y, row);
  }

 private:
  const MovieBox& box_;
};

/// As many as the device can run at once. A compute unit of a built-in GPU is far smaller than a card's.
int groupsOn(const Context& context) {
  constexpr int kWithOneTaskEach = 1024;
  const int atOnce = context.computeUnits * (context.info.type == DeviceType::DiscreteGpu ? 32 : 8);
  const int wanted = context.imitatesGpu() ? kWithOneTaskEach : atOnce;
  return static_cast<int>(std::min<std::uint64_t>(wanted, context.largestBuffer / (sizeof(float) * SCRATCH_FLOATS)));
}

}  // namespace

BoxWorkspace::BoxWorkspace(std::shared_ptr<Context> context, Program program, std::shared_ptr<Uploader> uploader)
    : context_(std::move(context)),
      uploader_(std::move(uploader)),
      launcher_(*context_, context_->newQueue(), std::move(program)),
      groups_(groupsOn(*context_)) {}

void BoxWorkspace::begin(const Method& method, int boxes) {
  method_ = method;
  planes_.clear();
  if (const FrameShape tile{method.width, method.height, static_cast<SampleType>(method.sampleType)};
      tile != tile_ || boxes * BOX_FRAMES > frameSlots_) {
    frameSlots_ = 0;
    frames_.emplace(context_, uploader_, tile, boxes * BOX_FRAMES);
    frameSlots_ = boxes * BOX_FRAMES;
    tile_ = tile;
  }
  const BoxBytes bytes(method);
  const cl::Context& context = context_->context;
  buffers_.light.reserve(context, bytes.volume * boxes);
  buffers_.smooth.reserve(context, bytes.volume * boxes);
  buffers_.books.reserve(context, bytes.books * boxes);
  buffers_.queue.reserve(context, bytes.queue * boxes);
  buffers_.scratch.reserve(context, sizeof(float) * SCRATCH_FLOATS * groups_);
}

void BoxWorkspace::add(const MovieBox& box, Timing& timing) {
  frames_->load(PlaneSource(box), {0, box.planeCount()}, static_cast<int>(planes_.size()), timing);
  planes_.insert(planes_.end(), box.planes.begin(), box.planes.end());
}

template <class... More>
void BoxWorkspace::launch(const char* kernel, const Launch& launch, int end, const More&... more) {
  // See checkLoops() in kernels.cl. One task for each group nearly always stays within that limit.
  const double most = context_->imitatesGpu() ? groups_ : 1e9;
  const auto slice =
      static_cast<int>(std::clamp(context_->loadsPerLaunch / mostLoadsOf(launch.stage, method_), 1.0, most));
  for (int first = 0; first < end; first += slice) {
    const int count = std::min(slice, end - first);
    const bool isForItems = isForSingleItems(launch.stage);
    const std::size_t group = isForItems ? launcher_.groupSize(kernel, 32) : itemsPerGroup(*context_);
    // Only the device knows how many lives take a turn, so the last slice has no end.
    const bool isOpen = launch.stage == Stage::Turn && first + count == end;
    launcher_.launch(kernel, cl::NDRange(isForItems ? count : group * std::min(count, groups_)), cl::NDRange(group),
                     buffers_.method.buffer(), buffers_.planes.buffer(), buffers_.light.buffer(),
                     buffers_.smooth.buffer(), buffers_.books.buffer(), buffers_.queue.buffer(),
                     buffers_.queued.buffer(), buffers_.scratch.buffer(), first, isOpen ? INT_MAX : first + count,
                     launch.round, launch.turn, more...);
    if (slice < end) launcher_.queue().flush();  // Launches that a driver hands over together are timed together.
  }
}

int BoxWorkspace::queuedFor(int turn, const std::stop_token& stop) {
  // NVIDIA's driver would wait by keeping a core busy, which the host needs for reading.
  launcher_.queue().flush();
  while (launcher_.lastEvent().getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  waitFor(launcher_.lastEvent());
  throwIfCancelled(stop);
  cl_int count = 0;
  launcher_.queue().enqueueReadBuffer(buffers_.queued.buffer(), CL_TRUE, sizeof count * turn, sizeof count, &count);
  return count;
}

std::vector<FinishedLife> BoxWorkspace::explain(const std::stop_token& stop, Timing& timing) {
  const std::vector<Launch> schedule = scheduleOf(kRounds);
  const int boxes = static_cast<int>(planes_.size()) / BOX_FRAMES;
  std::vector<FinishedLife> results;
  context_->guard([&] {
    const auto write = [&](GrowingBuffer& to, std::span<const std::byte> bytes) {
      to.reserve(context_->context, bytes.size());
      launcher_.queue().enqueueWriteBuffer(to.buffer(), CL_TRUE, 0, bytes.size(), bytes.data());
    };
    const std::vector<cl_int> zeros(schedule.back().turn + 2);
    write(buffers_.method, std::as_bytes(std::span(&method_, 1)));
    write(buffers_.planes, std::as_bytes(std::span(planes_)));
    write(buffers_.queued, std::as_bytes(std::span(zeros)));
    write(buffers_.tickets, std::as_bytes(std::span(zeros).first(1)));
    const cl::Buffer& frames = frames_->loaded(timing);

    int proposed = 0;
    for (const Launch& step : schedule) {
      const int tasks = boxes * tasksOf(step.stage, method_);
      switch (step.stage) {
        case Stage::Clear:
          launch("clearCells", step, tasks);
          break;
        case Stage::Steady:
          launch("steadyPlanes", step, tasks, frames, static_cast<int>(slotBytes(tile_)));
          break;
        case Stage::Smooth:
          launch("smoothPlanes", step, tasks);
          break;
        case Stage::Survey:
          launch("surveyPixels", step, tasks);
          break;
        case Stage::Score:
          launch("scoreBands", step, tasks);
          break;
        case Stage::Propose:
          launch("proposeLives", step, tasks);
          proposed += queuedFor(step.turn, stop);
          break;
        case Stage::Turn:
          launch("takeTurns", step, 2 * proposed, int{step.maySplit}, buffers_.tickets.buffer());  // Splits add lives.
          break;
        case Stage::Settle:
          launch("settleBids", step, tasks, int{step.isLast});
          break;
        case Stage::Finish:
          results.resize(queuedFor(step.turn, stop));
          if (results.empty()) break;
          const std::size_t bytes = sizeof(FinishedLife) * results.size();
          if (bytes > buffers_.results.bytes()) buffers_.results.reserve(context_->context, 2 * bytes);
          launch("finishLives", step, static_cast<int>(results.size()), buffers_.results.buffer());
          static_cast<void>(queuedFor(step.turn, stop));
          launcher_.queue().enqueueReadBuffer(buffers_.results.buffer(), CL_TRUE, 0, bytes, results.data(), nullptr,
                                              launcher_.timed(&Timing::download));
      }
    }
    if (context_->imitatesGpu() && queuedFor(schedule.back().turn + 1, stop) != 0) {
      throw Error(Text::tr("%1 cuts long loops short, and this movie is too crowded for it. Use the built-in CPU.")
                      .arg(context_->info.name),
                  Error::Kind::Device);
    }
    launcher_.finish(timing);
  });
  std::erase_if(results, [](const FinishedLife& result) { return result.life.light == 0; });
  return results;
}

}  // namespace framepeak::opencl
