#include "core/analysis/off_time.h"

#include <numeric>
#include <utility>

#include "core/analysis/statistics.h"
#include "core/base/text.h"

namespace framepeak {
namespace {

constexpr int kParts = 20;  // For the jackknife.

/// When one site went dark.
struct History {
  int events = 0;
  int first = 0;
  int last = 0;
};

/// The sites are dealt into parts, and each figure here can be had without one of them.
class Blinking {
 public:
  explicit Blinking(const Experiment& experiment)
      : histories_(experiment.map.sites.size()), end_(experiment.events.back().frame) {
    for (std::size_t i = 0; i < experiment.events.size(); ++i) {
      const int site = experiment.map.siteOf[i];
      if (site == SiteMap::kNone) continue;
      const Event& event = experiment.events[i];
      History& history = histories_[site];
      if (history.events++ == 0) {
        history.first = event.frame;
      } else {
        darkTimes.push_back(std::max(0, event.frame - history.last - event.detections + 1));
      }
      history.last = event.frame;
      countFlash(flashes_[site % kParts], event, experiment);
    }
  }

  /// The mean time from the end of one flash that was seen to the end of the next.
  ///
  /// After its last flash a site has either bleached, or waits for one that the movie does not show. That wait counts
  /// by the chance that the site is alive, which depends on the answer, so the two are worked out in turn.
  [[nodiscard]] double cycleWithout(int part, double cycle) const {
    constexpr int kMostRounds = 200;
    double bleaches = 0.01;  // The chance of that, after each flash.
    for (int round = 0; round < kMostRounds; ++round) {
      double waited = 0;
      double returns = 0;
      double events = 0;
      double bleached = 0;
      for (int site = 0; site < std::ssize(histories_); ++site) {
        if (site % kParts == part) continue;
        const History& history = histories_[site];
        const double stillWaits = (1 - bleaches) * std::exp(-(end_ - history.last) / cycle);
        const double alive = stillWaits / (stillWaits + bleaches);
        waited += history.last - history.first + alive * (end_ - history.last);
        returns += history.events - 1;
        events += history.events;
        bleached += 1 - alive;
      }
      const double before = std::exchange(cycle, std::max(waited / returns, 1.0));
      bleaches = std::max(bleached / events, 1e-9);
      if (std::abs(cycle / before - 1) < 1e-5) break;
    }
    return cycle;
  }

  /// Each flash that was missed joins two cycles into one.
  [[nodiscard]] double offTimeWithout(int part, double cycle, const OnTime& on) const {
    if (on.shortest == 0) return cycle - on.estimate.value.value_or(0);
    FlashCounts counts{};
    for (int i = 0; i < kParts; ++i) {
      if (i != part) std::ranges::transform(counts, flashes_[i], counts.begin(), std::plus());
    }
    const FlashFit fit(counts, on.shortest);
    return cycle * std::min(1.0, std::accumulate(counts.begin(), counts.end(), 0.0) / fit.all()) - fit.meanTime();
  }

  std::vector<double> darkTimes;

 private:
  std::vector<History> histories_;
  std::array<FlashCounts, kParts> flashes_{};
  int end_;
};

Curve shareLongerThan(std::vector<double> times, double mean) {
  constexpr int kPoints = 40;
  std::ranges::sort(times);
  const auto count = static_cast<double>(times.size());
  const double step = std::ceil((times[times.size() * 99 / 100] + 1) / kPoints);
  Curve curve;
  for (int i = 0; i < kPoints; ++i) {
    const double time = curve.x.emplace_back(i * step + 0.5);
    curve.y.push_back(static_cast<double>(times.end() - std::ranges::upper_bound(times, time)) / count);
    curve.fit.push_back(std::exp(-time / mean));
  }
  return curve;
}

}  // namespace

Estimate offTimeOf(const Experiment& experiment, const OnTime& on) {
  constexpr int kNoPart = -1;
  constexpr int kLeastSitesForJackknife = 8;
  if (!on.estimate.value) return {.note = on.estimate.note};
  if (experiment.map.overlap()) return {.note = sitesOverlap()};
  const Blinking blinking(experiment);
  const auto returns = static_cast<double>(blinking.darkTimes.size());
  const auto sites = static_cast<int>(experiment.map.sites.size());
  // Two molecules that meet by chance look like one that returns.
  if (returns < std::max<double>(Experiment::kLeastEvents, sites / 2.0)) {
    return {.note = Text::tr("Too few sites light up a second time.")};
  }
  const double meanDark = std::accumulate(blinking.darkTimes.begin(), blinking.darkTimes.end(), 0.0) / returns;
  const double cycle = blinking.cycleWithout(kNoPart, meanDark + *on.estimate.value);
  const double time = blinking.offTimeWithout(kNoPart, cycle, on);
  if (!(time > 2)) return {.note = Text::tr("The dark times are too short for the frames to show them.")};

  double error = std::hypot(time / std::sqrt(returns), on.estimate.error.value_or(0));
  if (sites >= kLeastSitesForJackknife) {
    std::vector<double> without(std::min(sites, kParts));
    for (int part = 0; part < std::ssize(without); ++part) {
      without[part] = blinking.offTimeWithout(part, blinking.cycleWithout(part, cycle), on);
    }
    error = std::max(error, jackknifeError(without));
  }
  Estimate off{.count = blinking.darkTimes.size(),
               .curve = shareLongerThan(blinking.darkTimes, cycle - *on.estimate.value)};
  if (error > time / 3) {
    off.note = Text::tr("The movie is too short for the dark times.");
    return off;
  }
  off.value = time;
  off.error = error;
  return off;
}

}  // namespace framepeak
