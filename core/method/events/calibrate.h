#pragma once

#include <optional>
#include <stop_token>

#include "core/method/events/candidates.h"

namespace framepeak {

/// Learns the camera, the light and the spots from a sample of `movie`. Without `spotWidth` it measures that too.
/// If no molecule can be found in such a movie, the width is 0 and a note says why. Throws Error.
[[nodiscard]] Calibration calibrate(const FrameSource& movie, std::optional<double> spotWidth,
                                    const CandidateFinder& find, const std::stop_token& stop = {});

}  // namespace framepeak
