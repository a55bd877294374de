#include "core/method/events/bursts.h"

#include <bit>

#include "core/base/error.h"

namespace framepeak {

Bursts::Bursts(const FrameSource& movie, std::stop_token stop) : movie_(movie), stop_(std::move(stop)) {
  constexpr int kMostBursts = 256;
  constexpr std::size_t kUsualPixels = 6 << 20;
  constexpr std::size_t kKeptBytes = 24 << 20;
  const int lastStart = std::max(movie.frameCount() - kFrames, 0);
  // Neighbouring bursts share a frame, so that no step falls between them.
  const int count = std::min((lastStart + kFrames - 2) / (kFrames - 1) + 1, kMostBursts);
  // The start, the middle, the quarters, the eighths and so on.
  const auto all = static_cast<int>(std::bit_ceil(static_cast<unsigned>(count)));
  starts_.push_back(0);
  for (int stride = all; stride > 1; stride /= 2) {
    for (int place = stride / 2; place < count; place += stride) {
      starts_.push_back(static_cast<int>(std::int64_t{lastStart} * place / (count - 1)));
    }
  }
  usualCount_ =
      std::min(count, static_cast<int>(std::clamp<std::size_t>(kUsualPixels / kFrames / shape().pixels(), 3, 16)));
  const std::size_t keptCount = std::min<std::size_t>(usualCount_, kKeptBytes / kFrames / shape().bytes());
  while (kept_.size() <= keptCount) kept_.emplace_back(movie);
}

const Footage& Bursts::get(int index, const Calibration& calibration) {
  throwIfCancelled(stop_);
  Footage& burst = kept_[std::min<std::size_t>(index, kept_.size() - 1)];
  burst.slideTo({starts_[index], kFrames});
  burst.examine(calibration, true);
  return burst;
}

std::vector<int> Bursts::soundPairs(const Footage& burst) {
  std::vector<int> pairs;
  for (int frame = burst.held().first; frame < burst.held().end(); ++frame) {
    if (burst.changeAfter(frame).isCut == 0 && !burst.shot(frame).isRepeated) pairs.push_back(frame);
  }
  return pairs;
}

}  // namespace framepeak
