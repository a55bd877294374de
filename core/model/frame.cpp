#include "core/model/frame.h"

namespace framepeak {

FrameRange FrameRange::share(int index, int shares) const {
  const auto start = [&](std::int64_t share) { return static_cast<int>(count * share / shares); };
  return {first + start(index), start(index + 1) - start(index)};
}

double Frame::at(int x, int y) const {
  const std::size_t index = static_cast<std::size_t>(y) * shape.width + x;
  return visitSampleType(shape.type, [&](auto sample) -> double { return samples<decltype(sample)>()[index]; });
}

}  // namespace framepeak
