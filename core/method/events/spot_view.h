#pragma once

#include "core/method/events/footage.h"
#include "core/method/events/patch.h"

namespace framepeak {

/// The pixels around one place, frame by frame, scaled and with the whole picture's changes undone.
class SpotView {
 public:
  /// The lamp and the stage are taken as they were in `frame`. `frames` are those that may be read.
  SpotView(const Footage& footage, const Calibration& calibration, int x, int y, int frame, FrameRange frames);

  [[nodiscard]] const Region& area() const { return area_; }

  /// 1 at the pixels that were sound in all frames read so far; 0 at those outside the picture, in a filled border,
  /// saturated or not finite.
  [[nodiscard]] const Patch& sound() const { return sound_; }
  /// The variance that noisy pixels have beyond the others'.
  [[nodiscard]] const Patch& extraVariance() const { return extra_; }

  void read(int frame, Patch& pixels);
  /// Asks the processor to fetch a frame that will be read soon.
  void prefetch(int frame) const;

 private:
  void readRaw(int frame, int dx, int dy, Patch& pixels) const;

  const Footage& footage_;
  const Camera& camera_;
  FrameShape shape_;
  int frame_;
  Region area_;
  Patch sound_;
  Patch extra_;
};

}  // namespace framepeak
