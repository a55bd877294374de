#pragma once

#include <functional>
#include <stop_token>

#include "core/method/events/footage.h"

namespace framepeak {

/// Short stretches of a movie from which to learn about it. However many are taken, they are spread over all of it.
class Bursts {
 public:
  static constexpr int kFrames = 12;

  Bursts(const FrameSource& movie, std::stop_token stop);

  [[nodiscard]] FrameShape shape() const { return movie_.shape(); }
  /// How many are enough to know the camera.
  [[nodiscard]] int usualCount() const { return usualCount_; }
  [[nodiscard]] int count() const { return static_cast<int>(starts_.size()); }

  /// Burst `index`, examined with `calibration`. It is valid until the next call. Throws Error.
  [[nodiscard]] const Footage& get(int index, const Calibration& calibration);

  /// The first frames of the pairs in `burst` that show noise: no cut lies between the two, and neither is a copy.
  [[nodiscard]] static std::vector<int> soundPairs(const Footage& burst);

 private:
  const FrameSource& movie_;
  std::stop_token stop_;
  std::vector<int> starts_;
  int usualCount_;
  std::deque<Footage> kept_;  ///< The last one serves all bursts that there is no room to keep.
};

}  // namespace framepeak
