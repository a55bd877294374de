#pragma once

#include "core/analysis/estimate.h"
#include "core/analysis/experiment.h"

/// The answers that only take counting.
namespace framepeak {

/// The curve is events a frame, by frame.
[[nodiscard]] Estimate eventCount(const Experiment& experiment);
[[nodiscard]] Estimate siteCount(const Experiment& experiment);
/// The curve is sites by their events.
[[nodiscard]] Estimate eventsPerSite(const Experiment& experiment);
/// In camera counts. The curve is events by intensity.
[[nodiscard]] Estimate medianIntensity(const Experiment& experiment);

}  // namespace framepeak
