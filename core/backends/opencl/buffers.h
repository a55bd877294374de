#pragma once

#include <span>

#include "core/backends/opencl/api.h"

namespace framepeak::opencl {

/// Device memory that is kept from launch to launch, since allocating takes longer than a kernel.
class GrowingBuffer {
 public:
  /// Makes it at least `bytes` long. Returns whether that lost its contents.
  bool reserve(const cl::Context& context, std::size_t bytes) {
    if (bytes <= bytes_) return false;
    *this = {};  // The old one makes room first.
    buffer_ = cl::Buffer(context, CL_MEM_READ_WRITE, bytes);
    bytes_ = bytes;
    return true;
  }

  [[nodiscard]] const cl::Buffer& buffer() const { return buffer_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  cl::Buffer buffer_;
  std::size_t bytes_ = 0;
};

/// Host memory that the driver has locked in place, which a GPU copies ten times as fast as ordinary memory.
class PinnedMemory {
 public:
  /// `queue` must be the one that copies to or from it.
  explicit PinnedMemory(cl::CommandQueue queue) : queue_(std::move(queue)) {}
  PinnedMemory(const PinnedMemory&) = delete;
  PinnedMemory& operator=(const PinnedMemory&) = delete;
  ~PinnedMemory() { release(); }

  /// Room for `count` items. Growing loses the contents.
  template <class Item>
  [[nodiscard]] std::span<Item> reserve(std::size_t count) {
    if (const std::size_t bytes = count * sizeof(Item); bytes > bytes_) {
      release();
      const std::size_t generous = roundUp(bytes + bytes / 8, 1 << 16);
      buffer_ = cl::Buffer(queue_.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_ALLOC_HOST_PTR, generous);
      memory_ = queue_.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, generous);
      bytes_ = generous;
    }
    return {static_cast<Item*>(memory_), count};
  }

 private:
  /// Copies that are under way must finish first. The C calls do not throw, even on a failed device.
  void release() noexcept {
    if (!memory_) return;
    clEnqueueUnmapMemObject(queue_(), buffer_(), memory_, 0, nullptr, nullptr);
    clFinish(queue_());
    memory_ = nullptr;
    bytes_ = 0;
  }

  cl::CommandQueue queue_;
  cl::Buffer buffer_;
  void* memory_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace framepeak::opencl
