#include "core/engine/overview.h"

namespace framepeak {

void Overview::take(const FrameResult& result) {
  if (listedFrames_ == std::ssize(counts_) &&
      listedCount() + result.points().size() <= (job_ == Job::Maxima ? kMostListed : kMostEvents)) {
    for (const Maximum& maximum : result.maxima) maxima_.emplace_back(result.frame, maximum);
    events_.insert(events_.end(), result.events.begin(), result.events.end());
    ++listedFrames_;
  }
  value_ = result.value;
  counts_.push_back(static_cast<std::uint32_t>(result.points().size()));
  if (needs().rms) rms_.push_back(result.rms);
  drift_.push_back(result.drift);
  summed_.take(result);
}

Overview Overview::keeping(const EventFilter& filter, const Units& units) const {
  const int zoom = summed_.zoom();
  Overview kept(job_, {summed_.width() / zoom, summed_.height() / zoom}, zoom);
  std::span<const Event> rest = events_;
  for (int frame = 0; frame < listedFrames_; ++frame) {
    const std::vector<Event> events = filter.kept(rest.first(counts_[frame]), units);
    kept.take({.frame = frame, .events = events, .drift = drift_[frame]});
    rest = rest.subspan(counts_[frame]);
  }
  return kept;
}

ListedPoint Overview::listed(std::size_t index) const {
  if (job_ == Job::Molecules) return {events_[index].frame, pointOf(events_[index])};
  return {maxima_[index].first, pointOf(maxima_[index].second, value_)};
}

std::optional<int> Overview::nextFrameWithPoints(int frame) const {
  const int frames = static_cast<int>(counts_.size());
  for (int step = 1; step <= frames; ++step) {
    if (const int next = (frame + step) % frames; counts_[next] > 0) return next;
  }
  return {};
}

std::vector<int> Overview::framesWithPointsIn(Region area) const {
  std::vector<int> frames;
  for (std::size_t i = 0; i < listedCount(); ++i) {
    const auto [frame, point] = listed(i);
    if (area.contains(point.x, point.y) && (frames.empty() || frames.back() != frame)) frames.push_back(frame);
  }
  return frames;
}

}  // namespace framepeak
