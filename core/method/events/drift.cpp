#include "core/method/events/drift.h"

#include <algorithm>

#include "core/base/text.h"

namespace framepeak {
namespace {

std::vector<FrameRange> stretchesOf(int frameCount) {
  constexpr int kLongest = 250;  // Of a longer one only the middle is used, which bounds the time.
  const FrameRange all{0, frameCount - 1};
  const int count = std::min(std::clamp(frameCount / 25, 2, 40), all.count);
  std::vector<FrameRange> stretches;
  for (int i = 0; i < count; ++i) {
    const FrameRange share = all.share(i, count);
    stretches.push_back({share.first + std::max(share.count - kLongest, 0) / 2, std::min(share.count, kLongest)});
  }
  return stretches;
}

}  // namespace

Shift DriftPath::at(double frame) const {
  if (frames.size() < 2) return {};
  const auto next = std::upper_bound(frames.begin() + 1, frames.end() - 1, frame) - frames.begin();
  const auto share = static_cast<float>((frame - frames[next - 1]) / (frames[next] - frames[next - 1]));
  const Shift from = shifts[next - 1];
  return {from.x + share * (shifts[next].x - from.x), from.y + share * (shifts[next].y - from.y)};
}

DriftEstimate DriftEstimate::of(DriftPath whole, const DriftPath& oneHalf, const DriftPath& otherHalf) {
  if (whole.frames.size() < 2 || oneHalf.frames.size() < 2 || otherHalf.frames.size() < 2) return {};
  double x = 0;
  double y = 0;
  double squares = 0;
  for (const double frame : whole.frames) {
    const double dx = oneHalf.at(frame).x - otherHalf.at(frame).x;
    const double dy = oneHalf.at(frame).y - otherHalf.at(frame).y;
    x += dx;
    y += dy;
    squares += dx * dx + dy * dy;
  }
  const auto count = static_cast<double>(whole.frames.size());
  return {std::move(whole), std::sqrt(std::max(squares - (x * x + y * y) / count, 0.0) / (count - 1)) / 2};
}

Drift measureDrift(const FrameSource& movie, const EventSampler& eventsOf, const std::stop_token& stop) {
  constexpr std::size_t kMostEvents = 30'000;
  constexpr std::size_t kFewestInGroup = 150;
  constexpr double kSure = 0.05;  // Pixels.
  constexpr double kUnsure = 0.3;
  const std::vector<FrameRange> stretches = stretchesOf(movie.frameCount());
  std::vector<std::vector<Event>> groups;
  for (const FrameRange stretch : stretches) {
    if (groups.empty() || groups.back().size() >= kFewestInGroup) groups.emplace_back();
    std::ranges::copy(eventsOf(stretch, kMostEvents / stretches.size()), std::back_inserter(groups.back()));
  }
  if (!groups.empty() && groups.back().size() < kFewestInGroup / 2) groups.pop_back();

  // Events come first, since a camera's own pattern, which never moves, can hold pictures in place.
  DriftEstimate best = driftFromEvents(groups);
  if (!(best.error <= kSure)) {
    DriftEstimate pictures = driftFromPictures(movie, stretches, stop);
    if (pictures.error < best.error) best = std::move(pictures);
  }
  if (!(best.error <= kUnsure)) {
    return {{},
            {Text::tr("The drift could not be measured, and is taken as 0: too little stays or returns in place.")}};
  }
  const Shift start = best.path.at(0);
  for (Shift& shift : best.path.shifts) shift = {shift.x - start.x, shift.y - start.y};
  return {std::move(best.path)};
}

}  // namespace framepeak
