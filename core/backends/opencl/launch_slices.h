#pragma once

#include <vector>

#include "core/backends/opencl/api.h"

namespace framepeak::opencl {

/// A box of whole work-groups within a larger launch.
struct LaunchSlice {
  cl::NDRange offset;
  cl::NDRange items;
};

/// Rounds `items` up to whole groups, and cuts them into boxes of at most `mostItems`, or else of one group. The last
/// axis is cut first, so that a box holds whole frames where it can.
[[nodiscard]] std::vector<LaunchSlice> sliceLaunch(const cl::NDRange& items, const cl::NDRange& group,
                                                   double mostItems);

}  // namespace framepeak::opencl
