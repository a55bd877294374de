#include "core/analysis/sites.h"

#include <numeric>
#include <utility>

#include "core/analysis/statistics.h"

namespace framepeak {
namespace {

// How far an event may lie from its site: so many standard errors, but within these multiples of the spots' width.
constexpr double kErrors = 4;
constexpr double kLeastReach = 0.5;
constexpr double kMostReach = 1.5;
/// Where the usual site blinks this often, one that blinks once is a passer-by or noise.
constexpr int kOften = 8;

/// The mean of some positions, each weighted by its precision.
struct Centre {
  double x = 0;
  double y = 0;
  double weight = 0;
  int events = 0;

  void add(const Event& event) {
    const double more = 1 / std::max(squared(event.uncertainty), 1e-8);
    weight += more;
    x += (event.correctedX() - x) * more / weight;
    y += (event.correctedY() - y) * more / weight;
    ++events;
  }
};

/// Centres, filed in square cells so that only nine cells need be searched for those near a place.
class Centres {
 public:
  Centres(std::span<const Event> events, double furthest) {
    const auto [left, right] = std::ranges::minmax_element(events, {}, &Event::correctedX);
    const auto [top, bottom] = std::ranges::minmax_element(events, {}, &Event::correctedY);
    left_ = left->correctedX();
    top_ = top->correctedY();
    const double extent = std::max(right->correctedX() - left_, bottom->correctedY() - top_);
    side_ = std::max(furthest, extent / std::sqrt(4 * static_cast<double>(events.size())));
    across_ = static_cast<int>(extent / side_) + 4;
    lastIn_.assign(static_cast<std::size_t>(across_) * across_, SiteMap::kNone);
  }

  void add(const Centre& centre) {
    before_.push_back(std::exchange(lastIn_[cellOf(centre.x, centre.y)], static_cast<int>(all.size())));
    all.push_back(centre);
  }

  /// The nearest of those that lie within `reachOf(centre)`, or kNone.
  [[nodiscard]] int nearest(double x, double y, const auto& reachOf) const {
    int best = SiteMap::kNone;
    double least = HUGE_VAL;
    for (const int row : {-across_, 0, across_}) {
      for (const int column : {-1, 0, 1}) {
        for (int i = lastIn_[cellOf(x, y) + row + column]; i != SiteMap::kNone; i = before_[i]) {
          const double apart = squared(all[i].x - x) + squared(all[i].y - y);
          if (apart >= least || apart >= squared(reachOf(all[i]))) continue;
          least = apart;
          best = i;
        }
      }
    }
    return best;
  }

  std::vector<Centre> all;

 private:
  [[nodiscard]] std::ptrdiff_t cellOf(double x, double y) const {
    return (1 + static_cast<std::ptrdiff_t>((y - top_) / side_)) * across_ + 1 + static_cast<int>((x - left_) / side_);
  }

  double left_;
  double top_;
  double side_;
  int across_;
  std::vector<int> lastIn_;  ///< For each cell, its newest centre.
  std::vector<int> before_;  ///< For each centre, the one before it in its cell.
};

double reachFor(double variance, double width) {
  return std::clamp(kErrors * std::sqrt(variance), kLeastReach * width, kMostReach * width);
}

/// From the most precise to the least, each event joins a centre within its reach, or starts one.
std::vector<Centre> gather(std::span<const Event> events, std::span<const int> dyes, double width) {
  std::vector<std::pair<float, int>> order;
  for (int i = 0; i < std::ssize(events); ++i) {
    if (dyes[i] > 0) order.emplace_back(events[i].uncertainty, i);
  }
  std::ranges::sort(order);
  Centres centres(events, kMostReach * width);
  for (const auto& ranked : order) {
    const Event& event = events[ranked.second];
    const int near = centres.nearest(event.correctedX(), event.correctedY(), [&](const Centre& centre) {
      return reachFor(squared(event.uncertainty) + 1 / centre.weight, width);
    });
    if (near == SiteMap::kNone) {
      Centre centre;
      centre.add(event);
      centres.add(centre);
    } else {
      centres.all[near].add(event);
    }
  }
  return std::move(centres.all);
}

/// Sites that bleach early give few events too, but those give two about as often as one.
void dropStrays(std::vector<Centre>& centres) {
  double events = 0;
  double atBusySites = 0;
  for (const Centre& centre : centres) {
    events += centre.events;
    if (centre.events >= kOften) atBusySites += centre.events;
  }
  const auto with = [&](int count) { return std::ranges::count(centres, count, &Centre::events); };
  if (atBusySites < events / 2 || with(1) <= 2 * with(2)) return;
  std::erase_if(centres, [](const Centre& centre) { return centre.events == 1; });
}

}  // namespace

double SiteMap::varianceOfSum(std::span<const double> terms) const {
  double variance = 0;
  std::vector<double> sums(sites.size());
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (siteOf[i] == kNone) {
      variance += squared(terms[i]);
    } else {
      sums[siteOf[i]] += terms[i];
    }
  }
  return std::inner_product(sums.begin(), sums.end(), sums.begin(), variance);
}

SiteMap findSites(std::span<const Event> events, std::span<const int> dyes, bool blinks) {
  if (events.empty()) return {};
  const double width = std::max(valueAtShare(events, &Event::width, 0.5), 0.1);
  std::vector<Centre> gathered = gather(events, dyes, width);
  if (blinks) dropStrays(gathered);
  Centres centres(events, 2 * kMostReach * width);
  for (const Centre& centre : gathered) centres.add(centre);

  // Now that all centres are known, each event goes to the nearest.
  SiteMap map;
  std::vector<int> siteOfCentre(gathered.size(), SiteMap::kNone);
  for (std::size_t i = 0; i < events.size(); ++i) {
    const int near = centres.nearest(events[i].correctedX(), events[i].correctedY(),
                                     [&](const Centre& /*centre*/) { return kMostReach * width; });
    if (near == SiteMap::kNone || (!blinks && dyes[i] == 0)) {
      map.siteOf.push_back(SiteMap::kNone);
      continue;
    }
    if (siteOfCentre[near] == SiteMap::kNone) {
      siteOfCentre[near] = static_cast<int>(map.sites.size());
      map.sites.push_back({gathered[near].x, gathered[near].y});
    }
    map.siteOf.push_back(siteOfCentre[near]);
    map.sites[siteOfCentre[near]].events += blinks ? 1 : dyes[i];
  }

  const double near = 2 * reachFor(2 * squared(valueAtShare(events, &Event::uncertainty, 0.5)), width);
  for (const Centre& centre : centres.all) {
    const auto reachOf = [&](const Centre& other) { return &other == &centre ? 0 : near; };
    if (centres.nearest(centre.x, centre.y, reachOf) != SiteMap::kNone) ++map.crowded;
  }
  map.crowded /= std::max(1.0, static_cast<double>(gathered.size()));
  return map;
}

}  // namespace framepeak
