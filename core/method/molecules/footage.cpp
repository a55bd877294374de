#include "core/method/molecules/footage.h"

#include <cstring>

#include "core/base/parallel.h"

namespace framepeak {

Footage::Footage(const FrameSource& movie, Region area)
    : movie_(movie), shape_(movie.shape()), area_(area), memory_(movie.inMemory()) {}

void Footage::slideTo(FrameRange frames) {
  const int first = std::max(frames.first, 0);
  const int end = std::min(frames.end(), movie_.frameCount());
  for (; !frames_.empty() && first_ != first; ++first_) {
    spares_.push_back(std::move(frames_.front()));
    frames_.pop_front();
  }
  first_ = first;

  std::vector<std::shared_ptr<std::byte[]>> added(std::max(end - held().end(), 0));
  if (memory_.empty()) {
    for (std::shared_ptr<std::byte[]>& buffer : added) {
      if (!spares_.empty() && spares_.front().use_count() == 1) {
        buffer = std::move(spares_.front());
        spares_.pop_front();
      } else {
        buffer = std::make_unique_for_overwrite<std::byte[]>(shape_.sampleBytes() * area_.width * area_.height);
      }
    }
    parallelFor(static_cast<int>(added.size()), [&](int i) { read(held().end() + i, added[i].get()); });
  } else {
    spares_.clear();
  }
  frames_.insert(frames_.end(), added.begin(), added.end());
}

void Footage::read(int frame, std::byte* destination) const {
  if (area_ == Region{0, 0, shape_.width, shape_.height}) return movie_.read(frame, {destination, shape_.bytes()});
  const auto whole = std::make_unique_for_overwrite<std::byte[]>(shape_.bytes());
  movie_.read(frame, {whole.get(), shape_.bytes()});
  const std::size_t sample = shape_.sampleBytes();
  for (int y = 0; y < area_.height; ++y) {
    std::memcpy(destination + sample * area_.width * y,
                &whole[sample * (static_cast<std::size_t>(area_.y + y) * shape_.width + area_.x)],
                sample * area_.width);
  }
}

std::shared_ptr<const std::byte> Footage::at(int frame, int x, int y) const {
  const std::shared_ptr<std::byte[]>& buffer = frames_[frame - first_];
  const std::size_t sample = shape_.sampleBytes();
  if (!buffer)
    return {buffer, &memory_[shape_.bytes() * frame + sample * (static_cast<std::size_t>(y) * shape_.width + x)]};
  return {buffer, &buffer[sample * (static_cast<std::size_t>(y - area_.y) * area_.width + x - area_.x)]};
}

}  // namespace framepeak
