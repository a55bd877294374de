#pragma once

#include <algorithm>

#include "core/model/maximum.h"
#include "core/model/noise_line.h"
#include "core/model/settings.h"

namespace framepeak {

/// Step 5, settled on the host. A score counts when it is greater than its threshold, which has the type of a sum, so a
/// device only compares. kernels/common/threshold.cl reads the same table in the same way.
struct Threshold {
  /// Brightness is binned by the top bits of a float: 32 bins an octave, and no logarithm to round differently.
  static constexpr int kBinShift = 18;
  static constexpr int kBins = 1024;
  /// Repeated edge pixels make sums noisier at 0 and 1 pixels from an edge than at 2 or more.
  static constexpr int kEdgeClasses = 3;

  SumBits floor = 0;           ///< No score at or below it counts. For a fixed threshold, all others do.
  std::vector<SumBits> table;  ///< For an automatic threshold: [edge class of y][edge class of x][bin].
  float origin = 0;            ///< The brightness sum at which the bins start.
  int firstBin = 0;

  [[nodiscard]] bool isAutomatic() const { return !table.empty(); }

  [[nodiscard]] SumBits valueAt(FrameShape shape, int x, int y, float brightnessSum) const {
    const float above = brightnessSum - origin;
    const int bin = above > 0 ? std::clamp((std::bit_cast<int>(above) >> kBinShift) - firstBin, 0, kBins - 1) : 0;
    return table[(edgeClass(y, shape.height) * kEdgeClasses + edgeClass(x, shape.width)) * kBins + bin];
  }

  [[nodiscard]] static int edgeClass(int position, int length) {
    return std::min({position, length - 1 - position, kEdgeClasses - 1});
  }
};

/// Settings in the form that backends apply.
struct Detector {
  Mask mask;
  Direction direction = Direction::Falling;
  Neighbourhood neighbourhood = Neighbourhood::Square;
  int radius = 1;
  Region region;
  Threshold threshold;
};

/// `settings` must be fitted to the movie. `noise` is needed unless they have a fixed threshold.
[[nodiscard]] Detector makeDetector(const Settings& settings, FrameShape shape, const std::optional<NoiseLine>& noise);

/// The variance of a sum under `mask` of independent pixels of variance 1, away from any edge.
[[nodiscard]] double noiseGain(const Mask& mask);

}  // namespace framepeak
