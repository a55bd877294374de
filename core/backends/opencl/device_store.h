#pragma once

#include <list>

#include "core/backends/backend.h"
#include "core/backends/opencl/buffers.h"
#include "core/backends/opencl/context.h"
#include "core/backends/opencl/timed_command.h"

namespace framepeak::opencl {

/// Moves frames to the device through a few pieces of pinned memory. All cores fill pieces while earlier ones travel,
/// on a queue of their own, so that kernels run meanwhile. One call at a time.
class Uploader {
 public:
  explicit Uploader(const Context& context) : queue_(context.newQueue()), hasTimers_(context.info.hasTimers) {}

  [[nodiscard]] const cl::CommandQueue& queue() const { return queue_; }

  /// Returns once the source has been read, with the copies, which may still be under way.
  [[nodiscard]] std::vector<TimedCommand> upload(const FrameSource& source, FrameRange frames, const cl::Buffer& buffer,
                                                 int firstSlot, Timing& timing);

 private:
  struct Piece {
    explicit Piece(const cl::CommandQueue& queue) : memory(queue) {}

    PinnedMemory memory;
    cl::Event copy;
  };

  cl::CommandQueue queue_;
  bool hasTimers_;
  std::mutex mutex_;
  std::list<Piece> idle_;  ///< The one whose copy began longest ago comes first.
};

/// Frames where a device reads them. A graphics card gets them by upload. A device that shares the computer's memory
/// has them decoded straight into its buffer, or reads a movie in memory where it lies.
class DeviceStore final : public FrameStore {
 public:
  DeviceStore(std::shared_ptr<Context> context, std::shared_ptr<Uploader> uploader, FrameShape shape, int frames);
  /// All of `movie`, of which canLieIn() holds, with no copy. It must outlive the store.
  DeviceStore(std::shared_ptr<Context> context, const FrameSource& movie);

  /// Whether the frames of `movie` lie in memory just as the device would have them. Only rows of whole vectors do.
  [[nodiscard]] static bool canLieIn(const FrameSource& movie, const Context& context);

  [[nodiscard]] const Context& context() const { return *context_; }

  void load(const FrameSource& source, FrameRange frames, int firstSlot, Timing& timing) override;
  /// Waits for the uploads, and adds their time.
  [[nodiscard]] const cl::Buffer& loaded(Timing& timing) const;

 private:
  void decodeInto(const FrameSource& source, FrameRange frames, int firstSlot, Timing& timing) const;

  std::shared_ptr<Context> context_;
  std::shared_ptr<Uploader> uploader_;  ///< Null if the frames lie in place.
  cl::Buffer buffer_;
  mutable std::mutex mutex_;  // Guards copies_ once backends on several threads share the store.
  mutable std::vector<TimedCommand> copies_;
};

/// The samples from one slot to the next. It is a multiple of 8, so that each frame starts on a whole vector.
[[nodiscard]] inline std::size_t frameStride(FrameShape shape) {
  return roundUp(shape.pixels(), 8);
}

[[nodiscard]] inline std::size_t slotBytes(FrameShape shape) {
  return frameStride(shape) * shape.sampleBytes();
}

}  // namespace framepeak::opencl
