#pragma once

#include <list>

#include "core/backends/backend.h"
#include "core/backends/opencl/buffers.h"
#include "core/backends/opencl/context.h"

namespace framepeak::opencl {

/// Moves frames to the device through a few pieces of pinned memory. All cores fill pieces while earlier ones travel,
/// on a queue of their own, so that kernels run meanwhile. One call at a time.
class Uploader {
 public:
  explicit Uploader(const Context& context) : queue_(context.newQueue()) {}

  /// Returns once the source has been read, with the events of the copies, which may still be under way.
  [[nodiscard]] std::vector<cl::Event> upload(const FrameSource& source, FrameRange frames, const cl::Buffer& buffer,
                                              int firstSlot, Timing& timing);

 private:
  struct Piece {
    explicit Piece(const cl::CommandQueue& queue) : memory(queue) {}

    PinnedMemory memory;
    cl::Event copy;
  };

  cl::CommandQueue queue_;
  std::mutex mutex_;
  std::list<Piece> idle_;  ///< The one whose copy began longest ago comes first.
};

class DeviceStore final : public FrameStore {
 public:
  DeviceStore(std::shared_ptr<Context> context, std::shared_ptr<Uploader> uploader, FrameShape shape, int frames);

  [[nodiscard]] const Context& context() const { return *context_; }

  void load(const FrameSource& source, FrameRange frames, int firstSlot, Timing& timing) override;
  /// Waits for the uploads, and adds their time.
  [[nodiscard]] const cl::Buffer& loaded(Timing& timing) const;

 private:
  std::shared_ptr<Context> context_;
  std::shared_ptr<Uploader> uploader_;
  cl::Buffer buffer_;
  mutable std::mutex mutex_;  // Guards copies_ once backends on several threads share the store.
  mutable std::vector<cl::Event> copies_;
};

/// The samples from one slot to the next. It is a multiple of 8, so that each frame starts on a whole vector.
[[nodiscard]] inline std::size_t frameStride(FrameShape shape) {
  return roundUp(shape.pixels(), 8);
}

[[nodiscard]] inline std::size_t slotBytes(FrameShape shape) {
  return frameStride(shape) * shape.sampleBytes();
}

}  // namespace framepeak::opencl
