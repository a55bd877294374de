#include "core/method/events/spot_view.h"

namespace framepeak {
namespace {

Region areaAround(int x, int y, float width) {
  const int side = std::clamp(4 * static_cast<int>(std::ceil(width * 1.4F)), 8, Patch::kLargestSide);
  return {x - side / 2, y - side / 2, side, side};
}

bool holds(Region outer, Region inner) {
  return outer.contains(inner.x, inner.y) && outer.contains(inner.right() - 1, inner.bottom() - 1);
}

/// Pixels beyond the picture repeat its edge.
template <class Sample>
void copyArea(const Sample* picture, FrameShape shape, Region area, float scale, Patch& patch) {
  if (!holds({0, 0, shape.width, shape.height}, area)) {
    for (int y = 0; y < area.height; ++y) {
      const Sample* row = picture + static_cast<std::size_t>(std::clamp(area.y + y, 0, shape.height - 1)) * shape.width;
      for (int x = 0; x < area.width; ++x) patch.set(x, y, scale * row[std::clamp(area.x + x, 0, shape.width - 1)]);
    }
    return;
  }
  const Sample* row = picture + static_cast<std::size_t>(area.y) * shape.width + area.x;
  for (int y = 0, i = 0; y < area.height; ++y, row += shape.width) {
    for (int x = 0; x < area.width; x += 4) patch[i++] = scale * quadFrom(row + x);
  }
}

}  // namespace

SpotView::SpotView(const Footage& footage, const Calibration& calibration, int x, int y, int frame, FrameRange frames)
    : footage_(footage),
      camera_(calibration.camera),
      shape_(footage.shape()),
      frame_(frame),
      area_(areaAround(x, y, calibration.width)),
      sound_(area_.width),
      extra_(area_.width) {
  sound_.fill([](int) { return quadOf(1); });
  Region last = area_;
  for (int t = frames.first; t < frames.end(); ++t) {
    const Region valid = footage.shot(t).valid;
    if (valid == last || holds(valid, area_)) continue;
    last = valid;
    for (int row = 0; row < area_.height; ++row) {
      for (int column = 0; column < area_.width; ++column) {
        if (!valid.contains(area_.x + column, area_.y + row)) sound_.set(column, row, 0);
      }
    }
  }
  if (camera_.extra.empty()) {
    extra_.fill([](int) { return Quad{}; });
  } else {
    copyArea(camera_.extra.data(), shape_, area_, 1, extra_);
  }
}

void SpotView::prefetch(int frame) const {
  if (!holds({0, 0, shape_.width, shape_.height}, area_)) return;
  const std::size_t bytes = shape_.sampleBytes();
  const std::byte* row =
      footage_.shot(frame).pixels + (static_cast<std::size_t>(area_.y) * shape_.width + area_.x) * bytes;
  for (int y = 0; y < area_.height; ++y) __builtin_prefetch(row + bytes * shape_.width * y + bytes * area_.width / 2);
}

void SpotView::readRaw(int frame, int dx, int dy, Patch& pixels) const {
  visitSampleType(shape_.type, [&]<class Sample>(Sample) {
    copyArea(reinterpret_cast<const Sample*>(footage_.shot(frame).pixels), shape_,
             {area_.x + dx, area_.y + dy, area_.width, area_.height}, camera_.scale, pixels);
  });
}

void SpotView::read(int frame, Patch& pixels) {
  // Each change says: earlier * (1 - gain) = later * (1 + gain) + offset + the motion's part.
  const float way = frame > frame_ ? 1 : -1;
  FrameChange undo{.gain = 1};
  for (int i = 0; i < std::abs(frame - frame_); ++i) {
    const FrameChange& change = footage_.shot(frame > frame_ ? frame_ + i : frame_ - 1 - i).change;
    const float share = change.gain == 0 ? undo.gain : undo.gain / (1 - way * change.gain);
    undo.offset += way * share * change.offset;
    undo.gain = share * (1 + way * change.gain);
    undo.x += 2 * way * change.x;
    undo.y += 2 * way * change.y;
  }

  readRaw(frame, 0, 0, pixels);
  const float ceiling = camera_.ceiling;
  sound_.fill([&](int i) { return pixels[i] < ceiling ? sound_[i] : Quad{}; });
  if (undo.moves()) {
    Patch shifted(area_.width);
    for (const auto& [dx, dy] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      readRaw(frame, dx, dy, shifted);
      const float share = dx * undo.x + dy * undo.y;
      pixels.fill([&](int i) { return pixels[i] + share * shifted[i]; });
    }
  }
  pixels.fill([&](int i) { return pixels[i] * undo.gain + undo.offset; });
  if (!shape_.isFloat()) return;
  for (int i = 0; i < pixels.quadCount(); ++i) {
    const auto isNumber = larger(pixels[i], -pixels[i]) < 1e9F;
    sound_[i] = isNumber ? sound_[i] : Quad{};
    pixels[i] = isNumber ? pixels[i] : Quad{};
  }
}

}  // namespace framepeak
