#pragma once

#include <deque>
#include <memory>

#include "core/model/frame_source.h"

namespace framepeak {

/// A part of the picture through a stretch of a movie, in host memory. It slides forwards, so that each frame is read
/// once.
class Footage {
 public:
  Footage(const FrameSource& movie, Region area);

  /// Holds those of `frames` that the movie has, and reads the new ones on all cores. Throws Error.
  void slideTo(FrameRange frames);

  [[nodiscard]] FrameRange held() const { return {first_, static_cast<int>(frames_.size())}; }
  [[nodiscard]] Region area() const { return area_; }
  [[nodiscard]] SampleType type() const { return shape_.type; }
  /// The samples from one row to the next.
  [[nodiscard]] int pitch() const { return memory_.empty() ? area_.width : shape_.width; }
  /// The sample at a place in the whole picture. It stays valid while the result lives, wherever the footage slides.
  [[nodiscard]] std::shared_ptr<const std::byte> at(int frame, int x, int y) const;

 private:
  void read(int frame, std::byte* destination) const;

  const FrameSource& movie_;
  FrameShape shape_;
  Region area_;
  std::span<const std::byte> memory_;  ///< Of a movie that needs no reading.
  int first_ = 0;
  std::deque<std::shared_ptr<std::byte[]>> frames_;
  std::deque<std::shared_ptr<std::byte[]>> spares_;  ///< Fresh memory costs as much as reading a frame.
};

}  // namespace framepeak
