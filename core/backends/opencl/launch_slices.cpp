#include "core/backends/opencl/launch_slices.h"

#include <algorithm>
#include <utility>

namespace framepeak::opencl {

std::vector<LaunchSlice> sliceLaunch(const cl::NDRange& items, const cl::NDRange& group, double mostItems) {
  LaunchSlice whole{items, items};
  double groupsLeft = mostItems;
  for (std::size_t axis = 0; axis < items.dimensions(); ++axis) {
    whole.offset.get()[axis] = 0;
    whole.items.get()[axis] = roundUp(items.get()[axis], group.get()[axis]);
    groupsLeft /= static_cast<double>(group.get()[axis]);
  }

  std::vector<LaunchSlice> slices{whole};
  for (std::size_t axis = 0; axis < items.dimensions(); ++axis) {
    const std::size_t length = whole.items.get()[axis];
    const std::size_t allGroups = length / group.get()[axis];
    const auto groups = static_cast<std::size_t>(std::max(std::min(groupsLeft, static_cast<double>(allGroups)), 1.0));
    groupsLeft /= static_cast<double>(groups);
    const std::size_t step = groups * group.get()[axis];
    const std::vector<LaunchSlice> uncut = std::exchange(slices, {});
    for (std::size_t start = 0; start < length; start += step) {
      for (LaunchSlice slice : uncut) {
        slice.offset.get()[axis] = start;
        slice.items.get()[axis] = std::min(step, length - start);
        slices.push_back(slice);
      }
    }
  }
  return slices;
}

}  // namespace framepeak::opencl
