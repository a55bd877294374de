#pragma once

#include <span>
#include <vector>

#include "core/model/event.h"

namespace framepeak {

/// A place with one or more events. Lengths are in pixels, with the drift taken out.
struct EventSite {
  double x = 0;
  double y = 0;
  int events = 0;  ///< For bleaching, the number of dyes.
};

/// The events of a movie, grouped by place.
struct SiteMap {
  static constexpr int kNone = -1;

  std::vector<EventSite> sites;  ///< In the order of their first events.
  std::vector<int> siteOf;       ///< For each event, a place in `sites`, or kNone for a stray.
  double crowded = 0;            ///< The share of the sites that have another so near that the two might be mixed up.

  /// Whether the sites are mere pieces of a structure, or of a crowd.
  [[nodiscard]] bool overlap() const { return crowded > 0.25; }

  /// The variance of a sum over the events, given each one's term. Sites are independent, but a site's events are not.
  [[nodiscard]] double varianceOfSum(std::span<const double> terms) const;
};

/// `dyes` comes from dyesIn(). An event with none may join a site, but does not make one.
[[nodiscard]] SiteMap findSites(std::span<const Event> events, std::span<const int> dyes, bool blinks);

}  // namespace framepeak
