#pragma once

#include <array>

#include "core/backends/opencl/kernel_inputs.h"

namespace framepeak::opencl {

/// The host's half of kernels/common/compaction.cl. A dense result stays on the device as one bit a pixel, and comes
/// back as a list a few frames at a time, so no buffer can overflow.
class Compaction {
 public:
  /// `queue` is the launcher's. Long lists come back on `downloads`, so that the next is compacted meanwhile.
  Compaction(const cl::CommandQueue& queue, const cl::CommandQueue& downloads)
      : downloads_(downloads), starts_(queue), lists_{ListBuffers(downloads), ListBuffers(downloads)} {}

  /// Makes room for a search, with nothing marked.
  void clear(Launcher& launcher, const Params& params);
  [[nodiscard]] const cl::Buffer& marks() const { return marks_.buffer(); }
  [[nodiscard]] const cl::Buffer& flags() const { return flags_.buffer(); }
  /// A search that asks for this must put the sum of each of its maxima there; see compact().
  [[nodiscard]] const cl::Buffer& sums(Launcher& launcher);

  /// After a search: calls `receive` for each of its pairs.
  void collect(Launcher& launcher, const KernelInputs& inputs, Extras needs, const MaximaReceiver& receive,
               Timing& timing);

 private:
  /// Pairs whose maxima come back in one copy.
  struct Batch {
    FrameRange pairs;
    std::size_t size = 0;
    std::span<const Maximum> maxima;
    std::span<const PeakProfile> profiles;
    cl::Event arrival;  ///< Null if there is nothing to copy.

    [[nodiscard]] bool isDense(const Params& params) const;
  };

  /// A batch's list on the device, and on the host. There are two, so that one fills while the other is read.
  struct ListBuffers {
    explicit ListBuffers(const cl::CommandQueue& queue) : maxima(queue), profiles(queue) {}

    GrowingBuffer deviceMaxima;
    GrowingBuffer deviceProfiles;
    PinnedMemory maxima;
    PinnedMemory profiles;
  };

  [[nodiscard]] static std::vector<Batch> planBatches(const Params& params, std::span<const cl_uint> starts,
                                                      std::size_t capacity);
  void fetch(Launcher& launcher, const KernelInputs& inputs, Extras needs, Batch& batch, ListBuffers& list,
             const cl::CommandQueue& queue);

  cl::CommandQueue downloads_;
  GrowingBuffer marks_;
  GrowingBuffer flags_;
  GrowingBuffer sums_;
  bool hasSums_ = false;
  GrowingBuffer blocks_;  ///< Each block's total, and then its start.
  bool areClear_ = false;
  double perBlock_ = 0;  ///< The density of maxima in the last search.
  PinnedMemory starts_;
  std::array<ListBuffers, 2> lists_;
};

}  // namespace framepeak::opencl
