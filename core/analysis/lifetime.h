#pragma once

#include "core/analysis/estimate.h"
#include "core/analysis/experiment.h"

namespace framepeak {

/// The time constant of bleaching in frames, from how the rate of events falls. Only the frames that were seen are
/// fitted, so molecules that outlive the movie do not shorten it. The curve is events a frame by time since the light
/// came on.
[[nodiscard]] Estimate lifetimeOf(const Experiment& experiment);

}  // namespace framepeak
