#pragma once

#include "core/analysis/flashes.h"

namespace framepeak {

/// The mean time in frames for which a site is dark. It allows for flashes that were too short to see, for dark times
/// that the movie's end cuts off, and for sites that bleach. The curve is the share of the dark times that are longer
/// than each time.
[[nodiscard]] Estimate offTimeOf(const Experiment& experiment, const OnTime& on);

}  // namespace framepeak
