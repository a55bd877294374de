#pragma once

#include "core/input/samples/microscope.h"

namespace framepeak {

/// The places where the molecules of the built-in movies sit, a tenth of a pixel apart: along a ring, a mountain and
/// the word PEAK. Every stroke is two lines 2 pixels apart, which the microscope's blur merges and the summed map
/// separates.
[[nodiscard]] const std::vector<Microscope::Point>& bindingSites();

}  // namespace framepeak
