#pragma once

#include <span>

#include "core/base/page_memory.h"
#include "core/model/frame.h"

namespace framepeak {

/// A sequence of frames of one shape. Any number of threads may read any frames at once: that is how decoding
/// comes to use all cores.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  [[nodiscard]] virtual FrameShape shape() const = 0;
  [[nodiscard]] virtual int frameCount() const = 0;

  /// Fills `destination`, which holds `shape().bytes()`, with frame `index`. Throws Error.
  virtual void read(int index, std::span<std::byte> destination) const = 0;

  /// All frames back to back if they already lie in memory, so that a backend can skip a copy; otherwise empty.
  [[nodiscard]] virtual std::span<const std::byte> inMemory() const { return {}; }

  [[nodiscard]] Frame frame(int index) const;
};

/// Frames in host memory.
class MemorySource final : public FrameSource {
 public:
  MemorySource(FrameShape shape, const std::vector<std::byte>& bytes);
  /// Reads `frames` of `source` on all cores.
  MemorySource(const FrameSource& source, FrameRange frames);

  [[nodiscard]] FrameShape shape() const override { return shape_; }
  [[nodiscard]] int frameCount() const override { return frameCount_; }
  void read(int index, std::span<std::byte> destination) const override;
  [[nodiscard]] std::span<const std::byte> inMemory() const override {
    return {bytes_.get(), shape_.bytes() * frameCount_};
  }

 private:
  MemorySource(int frameCount, FrameShape shape);

  FrameShape shape_;
  int frameCount_;
  PageMemory bytes_;
};

/// Reads `frames` back to back into `destination`, on all cores.
void readFrames(const FrameSource& source, FrameRange frames, std::byte* destination);

}  // namespace framepeak
