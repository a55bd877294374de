#include "core/diagnostics/race_standings.h"

#include <algorithm>

namespace framepeak {
namespace {

/// The same kernel, started afresh, differs by about this much even where its laps agree.
constexpr double kLeastDifference = 0.03;

bool showsSpread(const Laps& laps) {
  return laps.count >= 3 || (laps.count == 0 && laps.slowest > laps.fastest);
}

/// How far a row's time may lie from its median. One stray lap stretches the spread on one side only, so the shorter
/// side counts.
double reachOf(const Laps& laps) {
  return 2 * std::min(laps.median.total - laps.fastest, laps.slowest - laps.median.total);
}

std::vector<RaceRows> groupBy(const RaceRows& rows, const std::function<bool(const RaceRow&, const RaceRow&)>& belong) {
  std::vector<RaceRows> groups;
  for (const RaceRow& row : rows) {
    const auto group = std::ranges::find_if(groups, [&](const RaceRows& each) { return belong(each.front(), row); });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(row);
  }
  return groups;
}

}  // namespace

std::vector<RaceRows> groupByWork(const RaceRows& rows) {
  return groupBy(rows, [](const RaceRow& a, const RaceRow& b) { return a.work.isSameAs(b.work); });
}

std::vector<RaceRows> groupIntoLines(const RaceRows& rows, bool acrossWorkGroups) {
  std::vector<RaceRows> lines = groupBy(rows, [&](const RaceRow& a, const RaceRow& b) {
    const Contestant& first = a.contestant;
    const Contestant& second = b.contestant;
    if (a.source != b.source || first.device.id != second.device.id ||
        first.options.variant != second.options.variant) {
      return false;
    }
    if (acrossWorkGroups) return a.work.isSameAs(b.work);
    return first.options.workGroupSize == second.options.workGroupSize && a.work.movie == b.work.movie &&
           a.work.settings == b.work.settings;
  });
  for (RaceRows& line : lines) {
    std::ranges::stable_sort(line, {}, [](const RaceRow& row) {
      return std::pair(row.work.pixels(), row.contestant.options.workGroupSize);
    });
  }
  return lines;
}

bool isClearlyFaster(const Laps& laps, const Laps& other) {
  const double atWorst = std::min(laps.median.total + reachOf(laps), laps.slowest);
  const double otherAtBest = std::max(other.median.total - reachOf(other), other.fastest);
  return showsSpread(laps) && showsSpread(other) && atWorst * (1 + kLeastDifference) < otherAtBest;
}

QString RaceRank::text() const {
  return place == 0 ? QString("-") : (isShared ? "=" : "") + QString::number(place);
}

std::vector<RaceRank> rankRows(const RaceRows& rows, RaceMeasure measure) {
  std::vector<RaceRank> ranks(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!rows[i].matches || !showsSpread(rows[i].*measure)) continue;
    // A row that beats another also has fewer rows ahead of it, so two that share a place cannot be told apart.
    ranks[i].place = 1 + static_cast<int>(std::ranges::count_if(rows, [&](const RaceRow& other) {
                       return other.matches && other.work.isSameAs(rows[i].work) &&
                              isClearlyFaster(other.*measure, rows[i].*measure);
                     }));
    for (std::size_t j = 0; j < i; ++j) {
      if (ranks[j].place == ranks[i].place && rows[j].work.isSameAs(rows[i].work))
        ranks[i].isShared = ranks[j].isShared = true;
    }
  }
  return ranks;
}

std::vector<Overtaking> overtakings(const RaceRows& rows, RaceMeasure measure) {
  std::vector<Overtaking> all;
  for (const RaceRows& line : groupIntoLines(rows, false)) {
    if (!line.front().contestant.device.isOpenCl()) continue;
    Overtaking overtaking{line.front().label(), std::nullopt, true};
    int meetings = 0;
    for (const RaceRow& row : line) {
      const auto cpu = std::ranges::find_if(rows, [&](const RaceRow& other) {
        return !other.contestant.device.isOpenCl() && other.source == row.source && other.work.isSameAs(row.work);
      });
      if (cpu == rows.end() || !row.matches || !showsSpread(row.*measure)) continue;
      ++meetings;
      if (isClearlyFaster(row.*measure, (*cpu).*measure)) {
        if (!overtaking.work) overtaking.work = row.work;
      } else {
        overtaking = {overtaking.contestant};
      }
    }
    if (meetings > 1 && line.front().work.pixels() < line.back().work.pixels()) all.push_back(overtaking);
  }
  return all;
}

}  // namespace framepeak
