#include "core/method/events/event_stream.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/method/events/event_fit.h"
#include "core/method/events/step.h"

namespace framepeak {
namespace {

/// The fits run kSameStepReach frames ahead of the events, and the candidates as far ahead of the fits.
constexpr int kFramesAhead =
    std::max(kSameStepReach + Step::kMostFrames + 1, 2 * kSameStepReach + CandidateSearch::kFramesAfter);

}  // namespace

int EventStream::batchFor(FrameShape shape, std::uint64_t bytes) {
  constexpr int kAround = 2 * Step::kMostFrames + 1;
  return static_cast<int>(std::clamp<std::uint64_t>(bytes / shape.bytes(), kAround + 1, 2048)) - kAround;
}

EventStream::EventStream(const FrameSource& movie, const Calibration& calibration, const Settings& settings,
                         CandidateFinder find, Plan plan)
    : calibration_(calibration),
      sigma_(static_cast<float>(std::min(settings.sigma, 1e9))),
      direction_(settings.direction),
      region_(settings.regionOf(movie.shape())),
      find_(std::move(find)),
      plan_(std::move(plan)),
      footage_(movie),
      searchedEnd_(std::max(plan_.frames.first - 2 * kSameStepReach, 0)),
      fittedEnd_(std::max(plan_.frames.first - kSameStepReach, 0)),
      ready_{plan_.frames.first, 0} {}

std::span<const Event> EventStream::eventsOf(int frame, Timing& timing) {
  if (calibration_.width == 0) return {};
  while (frame >= ready_.end()) {
    try {
      advance({ready_.end(), std::min(plan_.batch, plan_.frames.end() - ready_.end())}, timing);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::OutOfMemory || plan_.batch == 1) throw;
      plan_.batch /= 2;
    }
  }
  return events_[frame - ready_.first];
}

void EventStream::advance(FrameRange frames, Timing& timing) {
  throwIfCancelled(plan_.stop);
  const auto upTo = [last = footage_.frameCount() - 1](int first, int end) {
    return FrameRange{first, std::max(std::min(end, last) - first, 0)};
  };
  const FrameRange toSearch = upTo(searchedEnd_, frames.end() + 2 * kSameStepReach);
  const FrameRange toFit = upTo(fittedEnd_, frames.end() + kSameStepReach);
  const int first = std::min({frames.first, CandidateSearch::framesFor(toSearch).first, Step::framesFor(toFit).first});
  {
    const StageTimer reading(timing.read);
    footage_.slideTo({first, frames.end() + kFramesAhead - first});
  }
  {
    const StageTimer steadying(timing.fit);
    footage_.examine(calibration_);
  }
  if (toSearch.count > 0) {
    const std::vector<Candidate> found = find_(CandidateSearch(calibration_, sigma_, direction_), footage_, toSearch);
    std::erase_if(candidates_, [&](const Candidate& old) { return old.frame < toFit.first - kSameStepReach; });
    candidates_.insert(candidates_.end(), found.begin(), found.end());
    searchedEnd_ = toSearch.end();
  }
  const StageTimer fitting(timing.fit);
  fit(toFit);
  choose(frames);
  countFaults(frames);
}

void EventStream::fit(FrameRange frames) {
  fits_.erase(fits_.begin(), fits_.lower_bound(ready_.end() - kSameStepReach));
  std::vector<std::vector<Event>> fitted(frames.count);
  const auto reach = static_cast<int>(4 * calibration_.width) + 6;
  const Region around{region_.x - reach, region_.y - reach, region_.width + 2 * reach, region_.height + 2 * reach};
  parallelFor(frames.count, [&](int i) {
    throwIfCancelled(plan_.stop);
    std::vector<Event> events;
    for (const Candidate& candidate : withoutEchoes(candidates_, {frames.first + i, 1}, calibration_.width)) {
      if (around.contains(candidate.x, candidate.y)) fitEvents(footage_, calibration_, candidate, sigma_, events);
    }
    std::ranges::stable_sort(events, {}, &Event::y);
    fitted[i] = std::move(events);
  });
  for (int i = 0; i < frames.count; ++i) fits_[frames.first + i] = std::move(fitted[i]);
  fittedEnd_ = frames.end();
}

void EventStream::choose(FrameRange frames) {
  const float width = calibration_.width;
  const auto isReplaced = [&](const Event& event) {
    const auto end = fits_.upper_bound(event.frame + kSameStepReach);
    for (auto others = fits_.lower_bound(event.frame - kSameStepReach); others != end; ++others) {
      for (auto other = std::ranges::lower_bound(others->second, event.y - 2 * width, {}, &Event::y);
           other != others->second.end() && other->y <= event.y + 2 * width; ++other) {
        if (replaces(*other, event, width)) return true;
      }
    }
    return false;
  };
  const auto pixelOf = [](const Event& event) {
    return std::pair(static_cast<int>(event.y), static_cast<int>(event.x));
  };
  events_.assign(frames.count, {});
  parallelFor(frames.count, [&](int i) {
    const auto fitted = fits_.find(frames.first + i);
    if (fitted == fits_.end()) return;
    std::vector<Event> events;
    for (const Event& event : fitted->second) {
      const auto [y, x] = pixelOf(event);
      if (region_.contains(x, y) && !isReplaced(event)) events.push_back(event);
    }
    std::ranges::stable_sort(events, {}, pixelOf);
    const auto sharePixel = [&](const Event& a, const Event& b) { return pixelOf(a) == pixelOf(b); };
    events.erase(std::unique(events.begin(), events.end(), sharePixel), events.end());
    events_[i] = std::move(events);
  });
  ready_ = frames;
}

void EventStream::countFaults(FrameRange frames) {
  const FrameShape shape = footage_.shape();
  const auto count = [](Fault& fault, int frame) {
    if (fault.count++ == 0) fault.first = frame;
  };
  const int last = footage_.frameCount() - 1;
  // The movie's last frame has no result of its own, so it goes with the one before.
  for (int frame = frames.first; frame < (frames.end() == last ? last + 1 : frames.end()); ++frame) {
    if (frame == last && frames.first == last && frame != plan_.frames.first) break;
    const Shot& shot = footage_.shot(frame);
    if (shot.isBlank()) {
      count(blank_, frame);
      continue;
    }
    if (shot.valid != Region{0, 0, shape.width, shape.height}) count(filled_, frame);
    if (shot.isRepeated) count(repeated_, frame + 1);
    if (frame < last && shot.change.isCut != 0 && !footage_.shot(frame + 1).isBlank()) count(switched_, frame);
  }
}

QStringList EventStream::notes() const {
  QStringList notes;
  const auto add = [&](const Fault& fault, const QString& sentence) {
    if (fault.count > 0) notes << sentence.arg(fault.count).arg(fault.first + 1);
  };
  add(blank_, Text::tr("The movie has blank frames (%1, from frame %2). No step into or out of one is counted."));
  add(filled_, Text::tr("Frames have a border filled with one value (%1, from frame %2). The fits leave it out."));
  add(repeated_, Text::tr("Frames repeat the one before (%1, from frame %2). The fits use each picture once."));
  add(switched_, Text::tr("The light of the whole picture jumps (%1 times, from frame %2). No step there is counted."));
  return notes;
}

}  // namespace framepeak
