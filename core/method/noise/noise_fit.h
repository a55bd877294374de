#pragma once

#include "core/method/noise/noise_sample.h"
#include "core/model/mask.h"
#include "core/model/noise_line.h"

namespace framepeak {

/// Learns from a sample of a movie how much noise to expect.
///
/// Real events would spoil a fit on the response itself, as they are both bright and large. But they are smooth, and
/// camera noise is not. So the line's shape comes from the roughness of the difference, which hardly sees events. Only
/// its height comes from the response, which also sees noise that neighbouring pixels share.
class NoiseFit {
 public:
  NoiseFit(NoiseSample sample, int lag, bool isFloat);

  [[nodiscard]] NoiseLine lineFor(const Mask& mask) const;

 private:
  std::vector<NoisePatch> patches_;
  int lag_;
  bool isFloat_;
  bool isMostlyFlat_;
  bool isRough_ = false;
  double darkest_ = 0;
  double variance_ = 1;  ///< Of one pixel's difference, at the darkest level.
  double slope_ = 0;
};

}  // namespace framepeak
