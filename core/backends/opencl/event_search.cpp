#include "core/backends/opencl/event_search.h"

#include "core/backends/opencl/kernel_source.h"
#include "kernels/events/search.h"

namespace framepeak::opencl {
namespace {

static_assert(sizeof(Candidate) == 12 && sizeof(FrameChange) == 20);
static_assert(FRAMES_BEFORE == CandidateSearch::kFramesBefore && HALO == CandidateSearch::kEdge);
static_assert(std::size(EventParams{}.down) == CandidateSearch::kMostReach + 1);

constexpr int kFramesAround = CandidateSearch::kFramesBefore + CandidateSearch::kFramesAfter;

EventParams paramsOf(const CandidateSearch& search, FrameShape shape, FrameRange stored) {
  EventParams params{.width = shape.width,
                     .height = shape.height,
                     .frameStride = static_cast<int>(frameStride(shape)),
                     .storeFrame = stored.first,
                     .storeEnd = stored.end(),
                     .reach = search.reach,
                     .direction = static_cast<int>(search.direction),
                     .darkest = search.darkest,
                     .slope = search.slope};
  std::ranges::copy(search.down, params.down);
  std::ranges::copy(search.across, params.across);
  std::ranges::copy(search.thresholds, params.thresholds);
  return params;
}

}  // namespace

std::vector<Candidate> EventSearch::find(Backend& backend, Context& context, const CandidateSearch& search,
                                         const Footage& footage, FrameRange frames, const FrameStore* wholeMovie,
                                         Timing& timing) {
  const FrameShape shape = footage.shape();
  if (!launcher_ || shape != shape_) {
    const StageTimer timer(timing.compile);
    *this = {};
    launcher_ = std::make_unique<Launcher>(
        context, context.newQueue(), context.program(kernelSource({"events/search.h", "events/search.cl"}), shape));
    shape_ = shape;
  }

  FrameRange stored{0, footage.frameCount()};
  if (!wholeMovie) {
    const FrameRange needed = CandidateSearch::framesFor(frames);
    stored.first = std::max(needed.first, footage.held().first);
    stored.count = std::min(needed.end(), footage.held().end()) - stored.first;
    if (stored.count > storeFrames_) {
      store_.reset();  // The old one makes room first.
      storeFrames_ = 0;
      store_ = backend.allocate(shape, stored.count);
      storeFrames_ = stored.count;
    }
    store_->load(footage, stored, 0, timing);
  }
  const cl::Buffer& buffer = static_cast<const DeviceStore&>(wholeMovie ? *wholeMovie : *store_).loaded(timing);

  // The planes are floats, three times over, so a large picture is done in bands of rows.
  const std::size_t pixels = std::min<std::size_t>(context.info.type == DeviceType::DiscreteGpu ? 16 << 20 : 2 << 20,
                                                   backend.limits().largestBuffer / sizeof(float));
  const int framesAtOnce =
      std::min(frames.count, std::max(static_cast<int>(pixels / shape.pixels()) - kFramesAround, 24));
  const int rowsAtOnce =
      std::max(static_cast<int>(pixels / shape.width / (framesAtOnce + kFramesAround)) - 2 * HALO, 4);
  EventParams params = paramsOf(search, shape, stored);
  std::vector<Candidate> found;
  try {
    for (int first = frames.first; first < frames.end(); first += framesAtOnce) {
      params.firstFrame = first - FRAMES_BEFORE;
      params.planes = std::min(framesAtOnce, frames.end() - first) + kFramesAround;
      for (params.top = 0; params.top + 2 * HALO < shape.height; params.top += rowsAtOnce) {
        params.rows = std::min(rowsAtOnce + 2 * HALO, shape.height - params.top);
        searchBand(params, buffer, footage, found, timing);
      }
    }
  } catch (...) {
    launcher_->abandon();
    throw;
  }
  sortCandidates(found, frames);
  return found;
}

void EventSearch::searchBand(EventParams params, const cl::Buffer& frames, const Footage& footage,
                             std::vector<Candidate>& found, Timing& timing) {
  Launcher& launcher = *launcher_;
  const cl::Context& context = launcher.context().context;
  const cl::CommandQueue& queue = launcher.queue();
  std::vector<FrameChange> changes(params.planes, {.isCut = 1});  // The last plane has none after it.
  for (int i = 0; i + 1 < params.planes; ++i) changes[i] = footage.changeAfter(params.firstFrame + i);
  const std::size_t bytes = sizeof(float) * params.width * params.rows * params.planes;
  smoothed_.reserve(context, bytes);
  for (GrowingBuffer& steps : steps_) steps.reserve(context, bytes);
  changes_.reserve(context, sizeof(FrameChange) * changes.size());
  count_.reserve(context, sizeof(cl_int));
  candidates_.reserve(context, sizeof(Candidate) * 4096);
  queue.enqueueWriteBuffer(changes_.buffer(), CL_TRUE, 0, sizeof(FrameChange) * changes.size(), changes.data());

  const auto launch = [&](const char* name, int planes, const auto&... arguments) {
    const std::size_t group = launcher.groupSize(name, params.width > 128 ? 256 : params.width > 64 ? 128 : 64);
    launcher.launch(name, cl::NDRange(params.width, params.rows, planes), cl::NDRange(group, 1, 1), params_.buffer(),
                    arguments...);
  };
  cl_int count = 0;
  do {  // Once more if the list was too short.
    if (sizeof(Candidate) * count > candidates_.bytes()) candidates_.reserve(context, 2 * sizeof(Candidate) * count);
    params.capacity = static_cast<int>(candidates_.bytes() / sizeof(Candidate));
    params_.reserve(context, sizeof params);
    queue.enqueueWriteBuffer(params_.buffer(), CL_TRUE, 0, sizeof params, &params);
    static constexpr cl_int kZero = 0;
    queue.enqueueWriteBuffer(count_.buffer(), CL_FALSE, 0, sizeof kZero, &kZero);
    launch("smoothDown", params.planes, frames, steps_[0].buffer());
    launch("smoothAcross", params.planes, steps_[0].buffer(), smoothed_.buffer());
    launch("subtract", params.planes, changes_.buffer(), smoothed_.buffer(), steps_[0].buffer());
    for (int level = 0; level < CandidateSearch::kSpans; ++level) {
      const cl::Buffer& steps = steps_[level % 2].buffer();
      if (level > 0) launch("widen", params.planes, 1 << (level - 1), steps_[1 - level % 2].buffer(), steps);
      launch("listPeaks", params.planes - kFramesAround, level, changes_.buffer(), smoothed_.buffer(), steps,
             count_.buffer(), candidates_.buffer());
    }
    queue.enqueueReadBuffer(count_.buffer(), CL_TRUE, 0, sizeof count, &count);
  } while (count > params.capacity);

  if (count > 0) {
    found.resize(found.size() + count);
    queue.enqueueReadBuffer(candidates_.buffer(), CL_TRUE, 0, sizeof(Candidate) * count, &found[found.size() - count],
                            nullptr, launcher.timed(&Timing::download));
  }
  launcher.finish(timing);
}

}  // namespace framepeak::opencl
