#pragma once

#include <array>

#include "core/opencl/task.h"

namespace framepeak::opencl {

/// The host's half of kernels/marks.cl. A dense result stays on the device as one bit a pixel, and comes back as a list
/// a few frames at a time, so no buffer can overflow.
class Findings {
 public:
  explicit Findings(const cl::CommandQueue& queue) : totals_(queue), landings_{Landing(queue), Landing(queue)} {}

  /// Makes room for a search, with nothing marked or counted.
  void clear(Launcher& launcher, const Job& job);
  [[nodiscard]] const cl::Buffer& marks() const { return marks_.buffer(); }
  [[nodiscard]] const cl::Buffer& counts() const { return counts_.buffer(); }

  /// After a search: calls `receive` for each of its pairs.
  void deliver(Launcher& launcher, const Task& task, bool withProfiles, const MaximaReceiver& receive, Timing& timing);

 private:
  /// Pairs whose maxima come back in one copy.
  struct Batch {
    FrameRange pairs;
    std::size_t size = 0;
    std::span<const Maximum> maxima;
    std::span<const PeakProfile> profiles;
  };

  /// Where a batch arrives. There are two, so that one fills while the other is delivered.
  struct Landing {
    explicit Landing(const cl::CommandQueue& queue) : maxima(queue), profiles(queue) {}

    PinnedMemory maxima;
    PinnedMemory profiles;
  };

  [[nodiscard]] std::vector<Batch> planBatches(const Job& job, std::span<cl_uint> totals, std::size_t capacity);
  void fetch(Launcher& launcher, const Task& task, bool withProfiles, Batch& batch, Landing& landing);

  GrowingBuffer marks_;
  GrowingBuffer counts_;
  GrowingBuffer maxima_;
  GrowingBuffer profiles_;
  bool marksAreClear_ = false;
  std::vector<std::size_t> perPair_;
  PinnedMemory totals_;
  std::array<Landing, 2> landings_;
};

}  // namespace framepeak::opencl
