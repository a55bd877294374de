#include "core/analysis/counts.h"

#include "core/analysis/dyes.h"
#include "core/analysis/statistics.h"
#include "core/base/text.h"

namespace framepeak {
namespace {

/// Counts `values` in `bins` bins of `width`, of which the first starts at `from`.
Curve binned(const std::vector<double>& values, double from, double width, int bins) {
  Curve curve{.y = std::vector<double>(bins)};
  for (int bin = 0; bin < bins; ++bin) curve.x.push_back(from + (bin + 0.5) * width);
  for (const double value : values) {
    if (const double bin = (value - from) / width; bin >= 0 && bin < bins) ++curve.y[static_cast<int>(bin)];
  }
  return curve;
}

}  // namespace

Estimate eventCount(const Experiment& experiment) {
  constexpr int kMostBins = 50;
  const std::vector<Event>& events = experiment.events;
  Estimate count{.value = events.size(), .count = events.size()};
  if (events.empty()) return count;
  std::vector<double> frames;
  frames.reserve(events.size());
  for (const Event& event : events) frames.push_back(event.frame + 1);
  const int span = events.back().frame - events.front().frame + 1;
  const int width = span / kMostBins + 1;
  count.curve = binned(frames, frames.front() - 0.5, width, span / width);
  for (double& rate : count.curve.y) rate /= width;
  return count;
}

Estimate siteCount(const Experiment& experiment) {
  const SiteMap& map = experiment.map;
  if (map.overlap()) return {.note = sitesOverlap()};
  Estimate count{.value = map.sites.size(), .count = map.sites.size()};
  if (const auto strays = std::ranges::count(map.siteOf, SiteMap::kNone)) {
    count.note = Text::tr("Faint or lone events that belong to no site: %1.").arg(strays);
  }
  return count;
}

Estimate eventsPerSite(const Experiment& experiment) {
  const SiteMap& map = experiment.map;
  if (map.overlap()) return {.note = sitesOverlap()};
  if (map.sites.size() < 2) return {.note = Text::tr("There are too few sites. It takes at least 2.")};
  const auto sites = static_cast<double>(map.sites.size());
  std::vector<double> counts;
  double mean = 0;
  for (const EventSite& site : map.sites) mean += counts.emplace_back(site.events) / sites;
  double variance = 0;
  for (const double count : counts) variance += squared(count - mean) / (sites - 1);
  // Of the places within twice a site's reach, the inner quarter hides a second site and the rest shows it.
  const double merged = map.crowded / 3;
  const auto most = static_cast<int>(valueAtShare(counts, 1));
  const int width = most / 40 + 1;
  return {
      .value = mean,
      .error = std::hypot(std::sqrt(variance / sites), mean * merged / 2),
      .count = map.sites.size(),
      .note = experiment.blinks ? QString() : Text::tr("These are the dyes that bleached. A double step counts twice."),
      .curve = binned(counts, 0.5, width, most / width + 1)};
}

/// The error comes from how many events lie on each side of the median by chance.
Estimate medianIntensity(const Experiment& experiment) {
  constexpr int kBins = 40;
  std::vector<double> values;
  for (const Event& event : experiment.events) {
    if (hasWholeFrame(event)) values.push_back(event.intensity);
  }
  if (std::ssize(values) < Experiment::kLeastEvents) {
    return {.note =
                Text::tr("Too few events have a whole lit frame. It takes at least %1.").arg(Experiment::kLeastEvents)};
  }
  const double median = valueAtShare(values, 0.5);
  std::vector<double> sides;
  for (const Event& event : experiment.events) {
    sides.push_back(!hasWholeFrame(event) ? 0 : event.intensity < median ? -0.5 : 0.5);
  }
  const auto count = static_cast<double>(values.size());
  const double share = std::sqrt(std::max(count / 4, experiment.map.varianceOfSum(sides))) / count;
  const double error = (valueAtShare(values, 0.5 + 2 * share) - valueAtShare(values, 0.5 - 2 * share)) / 4;
  return {median, error, values.size(), {}, binned(values, 0, 2.5 * median / kBins, kBins)};
}

}  // namespace framepeak
