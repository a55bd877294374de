#include "core/analysis/unseen_gaps.h"

#include <utility>

#include "core/analysis/statistics.h"
#include "core/base/text.h"

namespace framepeak {
namespace {

constexpr int kAlwaysSeen = 5;         // Frames of darkness.
constexpr double kMostUnseen = 3;      // A longer lack of gaps is the dye's own.
constexpr double kSteepestFall = 0.8;  // Beyond it, the share of the long gaps hardly depends on the limit.
constexpr double kRoughness = 0.6;     // Of the allowance. Tuned on movies, where the limit is not sharp.

}  // namespace

void allowForUnseenGaps(const Experiment& experiment, Estimate& on, Estimate& off) {
  std::vector<int> lastOf(experiment.map.sites.size(), -1);
  double gaps = 0;
  double longGaps = 0;
  double darkness = 0;
  for (std::size_t i = 0; i < experiment.events.size(); ++i) {
    const Event& event = experiment.events[i];
    const int site = experiment.map.siteOf[i];
    const int last = site == SiteMap::kNone ? -1 : std::exchange(lastOf[site], event.frame);
    if (last < 0 || event.detections >= Event::kMostDetections) continue;
    const int gap = event.frame - last - event.detections + 1;
    ++gaps;
    longGaps += gap >= kAlwaysSeen;
    darkness += gap;
  }
  if (longGaps < Experiment::kLeastEvents) return;

  // Beyond the limit, gaps are exponential with a mean that is theirs less the limit. So the share of the long ones is
  // exp(-(kAlwaysSeen - 1/2 - limit) / (mean - limit)).
  const double fall = std::log(gaps / longGaps);
  const double mean = darkness / gaps;
  if (fall > kSteepestFall) {
    on.note = off.note =
        Text::tr("Most dark gaps last only a few frames. Shorter ones are missed, so this time is too long.");
    return;
  }
  const double limit =
      std::clamp((kAlwaysSeen - 0.5 - fall * mean) / (1 - fall), 0.0, std::min(kMostUnseen, *off.value / 2));
  const double unseen = 1 - std::exp(-limit / (*off.value - limit));
  const auto shorten = [](Estimate& time, double by) {
    time.value = *time.value - by;
    time.error = std::hypot(time.error.value_or(0), kRoughness * by);
  };
  shorten(on, unseen * (*on.value + limit / 2));
  shorten(off, limit);
  if (unseen < 0.03) return;
  const QString note =
      Text::tr("About %1% of the dark gaps are too short to see, which is allowed for.").arg(qRound(100 * unseen));
  on.note = off.note = note;
}

}  // namespace framepeak
