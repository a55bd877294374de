#include "core/analysis/experiment.h"

#include <algorithm>
#include <iterator>

#include "core/analysis/dyes.h"
#include "core/base/text.h"

namespace framepeak {
namespace {

/// The frame from which events come at more than half their mean rate, so that a few false ones in a dark start do not
/// count.
int onsetOf(std::span<const Event> events, std::span<const int> dyes) {
  const double rate = 0.5 * static_cast<double>(events.size()) / (events.back().frame - events.front().frame + 1);
  int onset = events.front().frame;
  double seen = 0;
  double mostBehind = -1;
  for (std::size_t i = 0; i < events.size() / 2; ++i) {
    if (dyes[i] == 0) continue;
    if (const double behind = rate * (events[i].frame - events.front().frame) - seen; behind > mostBehind) {
      mostBehind = behind;
      onset = events[i].frame;
    }
    ++seen;
  }
  return onset;
}

}  // namespace

Experiment::Experiment(std::span<const Event> table) {
  // With flashes of 100 frames, one in seven is short enough for its start to be seen.
  constexpr double kLeastShareOfStarts = 0.12;
  const bool allRise = std::ranges::all_of(table, &Event::rises);
  std::ranges::copy_if(table, std::back_inserter(events), [=](const Event& event) { return event.rises == allRise; });
  if (events.empty()) return;
  dyes = dyesIn(events);
  lightOn = onsetOf(events, dyes);

  double clear = 0;
  double starts = 0;
  for (std::size_t i = 0; i < events.size(); ++i) {
    clear += dyes[i] > 0;
    starts += dyes[i] > 0 && (allRise || showsStartOf(events[i]));
  }
  blinks = starts > kLeastShareOfStarts * clear;
  map = findSites(events, dyes, blinks);
}

bool Experiment::showsStartOf(const Event& event) const {
  return event.detections < Event::kMostDetections && event.frame - event.detections > lightOn;
}

QString tooFewEvents() {
  return Text::tr("There are too few events. It takes at least %1.").arg(Experiment::kLeastEvents);
}

QString sitesOverlap() {
  return Text::tr("The sites overlap: they lie too close together, or the sample drifts.");
}

}  // namespace framepeak
