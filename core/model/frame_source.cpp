#include "core/model/frame_source.h"

#include <cstring>

#include "core/base/parallel.h"

namespace framepeak {

Frame FrameSource::frame(int index) const {
  Frame result(shape());
  read(index, result.bytes);
  return result;
}

MemorySource::MemorySource(const FrameSource& source, FrameRange frames)
    : shape_(source.shape()), bytes_(shape_.bytes() * frames.count) {
  readFrames(source, frames, bytes_.data());
}

void MemorySource::read(int index, std::span<std::byte> destination) const {
  std::memcpy(destination.data(), bytes_.data() + shape_.bytes() * index, shape_.bytes());
}

void readFrames(const FrameSource& source, FrameRange frames, std::byte* destination) {
  const std::size_t bytes = source.shape().bytes();
  parallelFor(frames.count, [&](int i) { source.read(frames.first + i, {destination + bytes * i, bytes}); });
}

}  // namespace framepeak
