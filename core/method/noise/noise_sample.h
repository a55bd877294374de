#pragma once

#include <array>
#include <stop_token>

#include "core/model/frame_source.h"

namespace framepeak {

/// The difference around one pixel, and the brightness there.
struct NoisePatch {
  static constexpr int kReach = 2;
  static constexpr int kSide = 2 * kReach + 1;

  std::array<float, std::size_t{kSide} * kSide> differences;
  float brightness;

  [[nodiscard]] float at(int dx, int dy) const { return differences[(dy + kReach) * kSide + dx + kReach]; }
};

struct NoiseSample {
  std::vector<NoisePatch> patches;
  int tried = 0;  ///< Counts the patches that were left out, too.
};

/// A small fixed sample of patches from the whole movie, which depends on the arguments alone. Patches that are nearly
/// flat or not finite are left out: padding and saturation say nothing about noise.
[[nodiscard]] NoiseSample sampleNoise(const FrameSource& source, int lag, Region region,
                                      const std::stop_token& stop = {});

}  // namespace framepeak
