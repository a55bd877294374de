#pragma once

#include "core/backends/opencl/device_store.h"
#include "core/backends/opencl/launcher.h"
#include "core/method/molecules/movie_box.h"
#include "core/method/molecules/schedule.h"

namespace framepeak::opencl {

/// See kernels/molecules/lanes.cl.
[[nodiscard]] inline int itemsPerGroup(const Context& context) {
  const bool wantsVectors = context.isCpu() && !context.imitatesGpu();
  return wantsVectors || context.largestGroupSides.at(0) < lives::LANES ? 1 : lives::LANES;
}

/// A queue and the buffers in which a device explains one batch of boxes after another. Every call may throw Error.
class BoxWorkspace {
 public:
  BoxWorkspace(std::shared_ptr<Context> context, Program program, std::shared_ptr<Uploader> uploader);
  BoxWorkspace(const BoxWorkspace&) = delete;
  BoxWorkspace& operator=(const BoxWorkspace&) = delete;
  ~BoxWorkspace() { launcher_.abandon(); }

  /// Empties it, and makes room for `boxes`.
  void begin(const lives::Method& method, int boxes);
  void add(const MovieBox& box, Timing& timing);
  [[nodiscard]] std::vector<lives::FinishedLife> explain(const std::stop_token& stop, Timing& timing);

 private:
  /// Launches the tasks up to `end`, in slices that are short enough for Windows.
  template <class... More>
  void launch(const char* kernel, const Launch& launch, int end, const More&... more);
  /// Waits for the launches so far.
  [[nodiscard]] int queuedFor(int turn, const std::stop_token& stop);

  std::shared_ptr<Context> context_;
  std::shared_ptr<Uploader> uploader_;
  Launcher launcher_;
  int groups_;
  lives::Method method_{};
  std::vector<lives::Plane> planes_;
  std::optional<DeviceStore> frames_;
  FrameShape tile_;
  int frameSlots_ = 0;
  struct {
    GrowingBuffer method, planes, light, smooth, books, queue, queued, tickets, scratch, results;
  } buffers_;
};

}  // namespace framepeak::opencl
