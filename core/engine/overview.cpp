#include "core/engine/overview.h"

namespace framepeak {

void Overview::take(const FrameResult& result) {
  if (listedFrames_ == std::ssize(counts_) && listed_.size() + result.maxima.size() <= kMostListed) {
    for (const Maximum& maximum : result.maxima) listed_.push_back({result.frame, maximum});
    events_.insert(events_.end(), result.events.begin(), result.events.end());
    ++listedFrames_;
  }
  value_ = result.value;
  counts_.push_back(static_cast<std::uint32_t>(result.maxima.size()));
  rms_.push_back(result.rms);
  drift_.push_back(result.correction);
  summed_.take(result);
}

std::optional<int> Overview::nextFrameWithMaxima(int frame) const {
  const int frames = static_cast<int>(counts_.size());
  for (int step = 1; step <= frames; ++step) {
    if (const int next = (frame + step) % frames; counts_[next] > 0) return next;
  }
  return {};
}

std::vector<int> Overview::framesWithMaximaIn(Region area) const {
  std::vector<int> frames;
  for (const auto& [frame, maximum] : listed_) {
    if (area.contains(maximum.x, maximum.y) && (frames.empty() || frames.back() != frame)) frames.push_back(frame);
  }
  return frames;
}

}  // namespace framepeak
