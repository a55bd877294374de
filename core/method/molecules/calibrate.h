#pragma once

#include <optional>
#include <stop_token>

#include "core/method/molecules/calibration.h"
#include "core/model/frame_source.h"

namespace framepeak {

/// Learns the camera and the spots from a sample of `movie`, on the host. Without `spotWidth` it measures that too.
/// Throws Error.
[[nodiscard]] Calibration calibrate(const FrameSource& movie, std::optional<double> spotWidth,
                                    const std::stop_token& stop = {});

}  // namespace framepeak
