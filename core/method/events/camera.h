#pragma once

#include "core/method/events/bursts.h"

namespace framepeak {

/// Learns how noise grows with light, and whether the background was cut off or bright pixels are saturated.
[[nodiscard]] Camera measureCamera(Bursts& bursts);

/// What each pixel does over time.
struct PixelSurvey {
  std::vector<float> mean;   ///< Scaled.
  std::vector<float> extra;  ///< For Camera::extra.
  int noisyPixels = 0;
};

[[nodiscard]] PixelSurvey surveyPixels(Bursts& bursts, const Camera& camera);

}  // namespace framepeak
