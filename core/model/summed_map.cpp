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
  const auto cell = [this](int pixel, float offset, int cells) {
    return std::clamp(static_cast<int>((pixel + 0.5 + offset) * zoom_), 0, cells - 1);
  };
  for (std::size_t i = 0; i < result.maxima.size(); ++i) {
    int x = result.maxima[i].x;
    int y = result.maxima[i].y;
    if (zoom_ > 1 || result.areMaximaEvents) {
      // What the correction for drift has moved out of the picture would pile up on its edge.
      const auto isOutside = [this](double place, int cells) { return place < 0 || place * zoom_ >= cells; };
      const SubPixelOffset offset = result.offsets[i];
      if (result.areMaximaEvents && (isOutside(x + 0.5 + offset.x, width_) || isOutside(y + 0.5 + offset.y, height_)))
        continue;
      x = cell(x, offset.x, width_);
      y = cell(y, offset.y, height_);
    }
    ++counts_[static_cast<std::size_t>(y) * width_ + x];
  }
}

}  // namespace framepeak
