#pragma once

#include "core/backends/opencl/device_store.h"
#include "core/backends/opencl/launcher.h"
#include "core/method/events/candidates.h"

struct EventParams;

namespace framepeak::opencl {

/// Runs kernels/events/search.cl. It compiles on first use, so that a run without molecules does not pay for it.
class EventSearch {
 public:
  /// As Backend::findCandidates(). `backend` lies on `context`, and gives room for the frames.
  [[nodiscard]] std::vector<Candidate> find(Backend& backend, Context& context, const CandidateSearch& search,
                                            const Footage& footage, FrameRange frames, const FrameStore* wholeMovie,
                                            Timing& timing);

 private:
  /// Appends the candidates of one band of rows through some frames.
  void searchBand(EventParams params, const cl::Buffer& frames, const Footage& footage, std::vector<Candidate>& found,
                  Timing& timing);

  FrameShape shape_;
  std::unique_ptr<Launcher> launcher_;  ///< For frames of `shape_`.
  std::unique_ptr<FrameStore> store_;
  int storeFrames_ = 0;
  GrowingBuffer params_;
  GrowingBuffer smoothed_;
  std::array<GrowingBuffer, 2> steps_;
  GrowingBuffer changes_;
  GrowingBuffer count_;
  GrowingBuffer candidates_;
};

}  // namespace framepeak::opencl
