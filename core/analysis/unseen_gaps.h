#pragma once

#include "core/analysis/estimate.h"
#include "core/analysis/experiment.h"

namespace framepeak {

/// A dark gap of about a frame or less joins two flashes into one, which makes both mean times too long. This shortens
/// them by as much as short gaps are lacking among those that were seen. Both are in frames, and have a value.
void allowForUnseenGaps(const Experiment& experiment, Estimate& on, Estimate& off);

}  // namespace framepeak
