#pragma once

#include "core/method/events/bursts.h"

namespace framepeak {

/// Learns how noise grows with light, and whether the background was cut off or bright pixels are saturated.
[[nodiscard]] Camera measureCamera(Bursts& bursts);

/// What each pixel does over time.
struct PixelSurvey {
  std::vector<float> mean;   ///< Scaled. It is not a number at the edges.
  std::vector<float> extra;  ///< For Camera::extra.
  int noisyPixels = 0;
};

[[nodiscard]] PixelSurvey surveyPixels(Bursts& bursts, const Camera& camera);

/// Chooses the sites on the `mean` picture, and learns whether the light flickers or the picture shakes.
[[nodiscard]] Steadying measureSteadying(Bursts& bursts, const Camera& camera, const std::vector<float>& mean);

}  // namespace framepeak
