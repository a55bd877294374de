#include "core/method/events/footage.h"

#include <cstring>

#include "core/base/parallel.h"

namespace framepeak {
namespace {

/// Strips rows and columns of one value from the edges.
template <class Sample>
Region validPart(const Sample* pixels, FrameShape shape, const Camera& camera) {
  constexpr int kShortestLine = 16;  // Shorter ones are flat by chance.
  Region valid{0, 0, shape.width, shape.height};
  const auto isFlat = [&](int x, int y, std::size_t stride, int count) {
    const Sample* first = pixels + static_cast<std::size_t>(y) * shape.width + x;
    int same = 1;
    while (same < count && first[same * stride] == *first) ++same;
    return same == count && count >= kShortestLine;
  };
  if (!camera.hasNoise) return valid;
  // Where the background was cut off, only a whole flat frame is a fault.
  if (camera.isClipped) return isFlat(0, 0, 1, static_cast<int>(shape.pixels())) ? Region{} : valid;
  for (; valid.height > 0 && isFlat(0, valid.y, 1, shape.width); --valid.height) ++valid.y;
  while (valid.height > 0 && isFlat(0, valid.bottom() - 1, 1, shape.width)) --valid.height;
  for (; valid.width > 0 && isFlat(valid.x, valid.y, shape.width, valid.height); --valid.width) ++valid.x;
  while (valid.width > 0 && isFlat(valid.right() - 1, valid.y, shape.width, valid.height)) --valid.width;
  return valid.height > 0 && valid.width > 0 ? valid : Region{};
}

}  // namespace

void Footage::slideTo(FrameRange frames) {
  const int first = std::max(frames.first, 0);
  const int end = std::min(frames.end(), frameCount());
  const std::span<const std::byte> memory = movie_.inMemory();
  for (; !shots_.empty() && first_ != first; ++first_) {
    shots_.pop_front();
    if (!memory.empty()) continue;
    buffers_.push_back(std::move(buffers_.front()));
    buffers_.pop_front();
  }
  first_ = first;
  if (shots_.empty()) examinedEnd_ = first;

  const int kept = held().count;
  const int added = end - held().end();
  if (added <= 0) return;
  while (memory.empty() && std::ssize(buffers_) < kept + added) {
    buffers_.push_back(std::make_unique_for_overwrite<std::byte[]>(shape_.bytes()));
  }
  if (memory.empty()) {
    parallelFor(added, [&](int i) { movie_.read(first + kept + i, {buffers_[kept + i].get(), shape_.bytes()}); });
  }
  for (int i = kept; i < kept + added; ++i) {
    shots_.push_back({memory.empty() ? buffers_[i].get() : &memory[shape_.bytes() * (first + i)]});
  }
}

void Footage::examine(const Calibration& calibration, bool again) {
  // The last frame of the time before has got its next one only now.
  const int from = again ? 0 : std::max(examinedEnd_ - 1 - first_, 0);
  for (int i = from; i < held().count; ++i) {
    shots_[i].valid = visitSampleType(shape_.type, [&]<class Sample>(Sample) {
      return validPart(reinterpret_cast<const Sample*>(shots_[i].pixels), shape_, calibration.camera);
    });
  }
  parallelFor(held().count - from - 1, [&](int i) {
    const FramePair pair = pairAt(first_ + from + i);
    Shot& shot = shots_[from + i];
    shot.isRepeated = calibration.camera.hasNoise && std::memcmp(pair.earlier, pair.later, shape_.bytes()) == 0;
    shot.change =
        pair.valid.width > 0 && pair.valid.height > 0 ? changeBetween(pair, calibration) : FrameChange{.isCut = 1};
  });
  examinedEnd_ = held().end();
}

FramePair Footage::pairAt(int frame) const {
  const Region a = shot(frame).valid;
  const Region b = shot(frame + 1).valid;
  const int left = std::max(a.x, b.x);
  const int top = std::max(a.y, b.y);
  return {shape_,
          shot(frame).pixels,
          shot(frame + 1).pixels,
          {left, top, std::min(a.right(), b.right()) - left, std::min(a.bottom(), b.bottom()) - top}};
}

void Footage::read(int index, std::span<std::byte> destination) const {
  std::memcpy(destination.data(), shot(index).pixels, shape_.bytes());
}

}  // namespace framepeak
