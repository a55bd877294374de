#include "core/method/molecules/movie_box.h"

#include <cstring>

namespace framepeak {
namespace {

/// Strips rows and columns of one value from the edges. Nothing is left of a blank frame.
template <class Sample>
Region unfilledPart(const Sample* pixels, int pitch, Region whole, const Camera& camera) {
  constexpr int kShortestLine = 16;  // Shorter ones are flat by chance.
  if (!camera.hasNoise) return whole;
  const auto isFlat = [&](int x, int y, std::ptrdiff_t stride, int count) {
    const Sample* first = pixels + std::ptrdiff_t{y} * pitch + x;
    int same = 1;
    while (same < count && first[same * stride] == *first) ++same;
    return same == count && count >= kShortestLine;
  };
  Region part = whole;
  for (; part.height > 0 && isFlat(0, part.y, 1, whole.width); --part.height) ++part.y;
  if (part.height == 0) return {};
  // Where the background was cut off, only a whole flat frame is a fault.
  if (camera.isClipped) return whole;
  while (isFlat(0, part.bottom() - 1, 1, whole.width)) --part.height;
  for (; part.width > 0 && isFlat(part.x, part.y, pitch, part.height); --part.width) ++part.x;
  while (part.width > 0 && isFlat(part.right() - 1, part.y, pitch, part.height)) --part.width;
  return part;
}

bool areEqual(const std::byte* a, const std::byte* b, const MovieBox& box) {
  const std::size_t sample = FrameShape{.type = box.type}.sampleBytes();
  for (int y = 0; y < box.tile.height; ++y) {
    const std::size_t row = sample * box.pitch * y;
    if (std::memcmp(a + row, b + row, sample * box.tile.width) != 0) return false;
  }
  return true;
}

}  // namespace

MovieBox::MovieBox(const Footage& footage, Region area, FrameRange range, const Camera& camera)
    : tile(area), type(footage.type()), pitch(footage.pitch()) {
  const Region whole{0, 0, tile.width, tile.height};
  const int end = std::min(range.end(), footage.held().end());
  for (int frame = std::max(range.first, footage.held().first); frame < end; ++frame) {
    std::shared_ptr<const std::byte> samples = footage.at(frame, tile.x, tile.y);
    const Region part = visitSampleType(type, [&]<class Sample>(Sample) {
      return unfilledPart(reinterpret_cast<const Sample*>(samples.get()), pitch, whole, camera);
    });
    // A pixel that is spoilt in one plane is of no use to any fit around it, so half a frame is worse than none.
    if (2 * part.width * part.height < tile.width * tile.height) {
      faults.blank.insert(frame);
    } else if (camera.hasNoise && !pixels.empty() && areEqual(samples.get(), pixels.back().get(), *this)) {
      faults.repeated.insert(frame);
    } else {
      if (part != whole) faults.filled.insert(frame);
      planes[frames.size()] = {camera.scale, camera.levelOf(0), 0, 0, part.x, part.y, part.right(), part.bottom()};
      frames.push_back(frame);
      pixels.push_back(std::move(samples));
    }
  }
  for (int plane = 0; plane < planeCount(); ++plane) planes[plane].shotEnd = planeCount();
}

}  // namespace framepeak
