#include "core/model/frame_source.h"

#include <algorithm>
#include <cstring>

#include "core/base/parallel.h"

namespace framepeak {

Frame FrameSource::frame(int index) const {
  Frame result(shape());
  read(index, result.bytes);
  return result;
}

MemorySource::MemorySource(int frameCount, FrameShape shape)
    : shape_(shape), frameCount_(frameCount), bytes_(allocatePages(shape.bytes() * frameCount)) {
  if (!bytes_) throw std::bad_alloc();
}

MemorySource::MemorySource(FrameShape shape, const std::vector<std::byte>& bytes)
    : MemorySource(static_cast<int>(bytes.size() / shape.bytes()), shape) {
  std::copy_n(bytes.begin(), shape.bytes() * frameCount_, bytes_.get());
}

MemorySource::MemorySource(const FrameSource& source, FrameRange frames) : MemorySource(frames.count, source.shape()) {
  readFrames(source, frames, bytes_.get());
}

void MemorySource::read(int index, std::span<std::byte> destination) const {
  std::memcpy(destination.data(), bytes_.get() + shape_.bytes() * index, shape_.bytes());
}

void readFrames(const FrameSource& source, FrameRange frames, std::byte* destination) {
  const std::size_t bytes = source.shape().bytes();
  parallelFor(frames.count, [&](int i) { source.read(frames.first + i, {destination + bytes * i, bytes}); });
}

}  // namespace framepeak
