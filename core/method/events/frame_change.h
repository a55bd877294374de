#pragma once

#include <span>

#include "core/method/events/calibration.h"
#include "core/model/frame.h"

namespace framepeak {

/// How the whole picture changed from one frame to the next. With M the sum of the two frames, it adds
/// `gain * M + offset + x * (M[right] - M[left]) + y * (M[below] - M[above])` to their difference.
/// The kernels read the same five floats.
struct FrameChange {
  float gain = 0;
  float offset = 0;
  float x = 0;
  float y = 0;
  float isCut = 0;  ///< 1 if the frames cannot be compared: one is blank, or the light was switched.

  [[nodiscard]] bool moves() const { return x != 0 || y != 0; }
};

/// A change with all its parts fitted, and each part over its standard error.
struct ChangeFit {
  FrameChange change;
  float gainScore = 0;
  float xScore = 0;
  float yScore = 0;
};

inline constexpr int kMostSites = 400;

/// Two frames that follow each other, and the part of the picture that is sound in both.
struct FramePair {
  FrameShape shape;
  const std::byte* earlier;
  const std::byte* later;
  Region valid;
};

[[nodiscard]] ChangeFit fitChange(const FramePair& pair, const Camera& camera, std::span<const int> sites);

/// Like fitChange(), but gain and motion are 0 unless the movie is known to have them or this pair plainly does:
/// fitting them to a steady movie would take up some of the molecules' own light.
[[nodiscard]] FrameChange changeBetween(const FramePair& pair, const Calibration& calibration);

}  // namespace framepeak
