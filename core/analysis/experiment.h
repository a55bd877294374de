#pragma once

#include <QString>

#include "core/analysis/sites.h"

namespace framepeak {

/// What every answer starts from: the events, what kind of movie they come from, and their sites.
struct Experiment {
  /// An answer that would rest on fewer events is not given.
  static constexpr int kLeastEvents = 10;

  /// `table` is in the order of its frames.
  explicit Experiment(std::span<const Event> table);

  /// Whether the movie shows the event's start. Otherwise it was lit from the first, or for too long to follow.
  [[nodiscard]] bool showsStartOf(const Event& event) const;

  /// Those that go dark. Those that light up count only in a table that has no others.
  std::vector<Event> events;
  std::vector<int> dyes;  ///< For each event. See dyesIn().
  int lightOn = 0;        ///< The frame in which events set in.
  bool blinks = false;    ///< Molecules light up during the movie. Otherwise they are lit at first, and bleach.
  SiteMap map;
};

// Reasons that several answers share.
[[nodiscard]] QString tooFewEvents();
[[nodiscard]] QString sitesOverlap();

}  // namespace framepeak
