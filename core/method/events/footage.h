#pragma once

#include <deque>
#include <memory>

#include "core/method/events/frame_change.h"
#include "core/model/frame_source.h"

namespace framepeak {

/// One frame in host memory, and what is wrong with it.
struct Shot {
  const std::byte* pixels = nullptr;
  Region valid;             ///< Leaves out borders that were filled with one value. A blank frame has no valid pixel.
  bool isRepeated = false;  ///< The next frame is a copy of this one.
  FrameChange change{.isCut = 1};  ///< To the next frame.

  [[nodiscard]] bool isBlank() const { return valid.width == 0; }
};

/// A stretch of a movie in host memory, which slides forwards so that each frame is read once.
/// As a FrameSource it has the movie's frame numbers, but only the frames that it holds.
class Footage final : public FrameSource {
 public:
  explicit Footage(const FrameSource& movie) : movie_(movie) {}

  /// Holds those of `frames` that the movie has. It reads the new ones on all cores, and has yet to examine them.
  void slideTo(FrameRange frames);
  /// Finds the faults and the changes of the frames that are new, or of all of them.
  void examine(const Calibration& calibration, bool again = false);

  [[nodiscard]] FrameRange held() const { return {first_, static_cast<int>(shots_.size())}; }
  [[nodiscard]] const Shot& shot(int frame) const { return shots_[frame - first_]; }
  /// `frame` and the next, which must both be held.
  [[nodiscard]] FramePair pairAt(int frame) const;
  /// From `frame` to the next. It is a cut unless both are held.
  [[nodiscard]] FrameChange changeAfter(int frame) const {
    return frame >= first_ && frame < held().end() ? shot(frame).change : FrameChange{.isCut = 1};
  }

  [[nodiscard]] FrameShape shape() const override { return shape_; }
  [[nodiscard]] int frameCount() const override { return movie_.frameCount(); }
  void read(int index, std::span<std::byte> destination) const override;

 private:
  const FrameSource& movie_;
  FrameShape shape_ = movie_.shape();
  int first_ = 0;
  int examinedEnd_ = 0;
  std::deque<Shot> shots_;
  std::deque<std::unique_ptr<std::byte[]>> buffers_;  ///< One for each shot unless the movie is in memory, then spares.
};

}  // namespace framepeak
