#pragma once

#include "core/analysis/experiment.h"

namespace framepeak {

/// For each event, whether it belongs to the second half. The halves take blocks of time in turn. A molecule that
/// blinks across a block's end stays in its half, since it would agree with itself at any resolution.
[[nodiscard]] std::vector<bool> halvesOf(const Experiment& experiment);

}  // namespace framepeak
