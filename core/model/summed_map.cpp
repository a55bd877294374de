#include "core/model/summed_map.h"

#include <algorithm>

#include "core/base/error.h"

namespace framepeak {
namespace {

int checkedZoom(FrameShape shape, int zoom) {
  const int limit = std::min(SummedMap::kMaxZoom, kMaxSide / std::max(shape.width, shape.height));
  if (zoom < 1 || zoom > limit) {
    throw Error(Text::tr("The zoom must be from 1 to %1 for this movie, not %2.").arg(limit).arg(zoom),
                Error::Kind::Usage);
  }
  return zoom;
}

}  // namespace

SummedMap::SummedMap(FrameShape shape, int zoom)
    : zoom_(checkedZoom(shape, zoom)),
      width_(shape.width * zoom_),
      height_(shape.height * zoom_),
      counts_(static_cast<std::size_t>(width_) * height_) {}

void SummedMap::take(const FrameResult& result) {
  for (const FoundPoint point : result.points()) {
    int x = point.x;
    int y = point.y;
    if (const bool isMoved = point.correction != Shift(); zoom_ > 1 || isMoved) {
      const double cellX = (point.centreX - point.correction.x) * zoom_;
      const double cellY = (point.centreY - point.correction.y) * zoom_;
      // What the correction for drift has moved out of the picture would pile up on its edge.
      if (isMoved && (cellX < 0 || cellY < 0 || cellX >= width_ || cellY >= height_)) continue;
      x = std::clamp(static_cast<int>(cellX), 0, width_ - 1);
      y = std::clamp(static_cast<int>(cellY), 0, height_ - 1);
    }
    ++counts_[static_cast<std::size_t>(y) * width_ + x];
  }
}

}  // namespace framepeak
