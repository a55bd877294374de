#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/backends/opencl/api.h"

namespace framepeak::opencl {

/// Device memory that starts full of junk, with a margin of junk on either side. A kernel that strays a little outside
/// it then gives a wrong result every time, where it would otherwise be lucky on one day and crash on the next.
class GuardedBuffer {
 public:
  GuardedBuffer(const cl::CommandQueue& queue, std::size_t bytes) {
    bytes = roundUp(bytes, kAlignment);
    cl::Buffer whole(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, bytes + 2 * kMarginBytes);
    const auto cut = [&](cl_buffer_region region) {
      cl::Buffer part = whole.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
      queue.enqueueFillBuffer(part, kJunk, 0, region.size);
      return part;
    };
    margins_ = {cut({0, kMarginBytes}), cut({kMarginBytes + bytes, kMarginBytes})};
    inside_ = cut({kMarginBytes, bytes});
    end_ = bytes;
  }

  [[nodiscard]] const cl::Buffer& inside() const { return inside_; }

  /// Whether anything was written before the start, or after the first `usedBytes`.
  [[nodiscard]] bool wasOverrun(const cl::CommandQueue& queue, std::size_t usedBytes) const {
    const auto hasChanged = [&](const cl::Buffer& buffer, std::size_t from, std::size_t to) {
      std::vector<cl_uchar> bytes(to - from);
      if (!bytes.empty()) queue.enqueueReadBuffer(buffer, CL_TRUE, from, bytes.size(), bytes.data());
      return std::ranges::any_of(bytes, [](cl_uchar byte) { return byte != (kJunk & 0xff); });
    };
    return hasChanged(margins_[0], 0, kMarginBytes) || hasChanged(inside_, usedBytes, end_) ||
           hasChanged(margins_[1], 0, kMarginBytes);
  }

 private:
  static constexpr std::size_t kAlignment = 4096;  ///< More than any device asks of a sub-buffer.
  static constexpr std::size_t kMarginBytes = 1 << 20;
  static constexpr cl_uint kJunk = 0x5a5a5a5a;

  cl::Buffer inside_;
  std::array<cl::Buffer, 2> margins_;
  std::size_t end_ = 0;
};

}  // namespace framepeak::opencl
