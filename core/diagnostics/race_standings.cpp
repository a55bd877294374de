#include "core/diagnostics/race_standings.h"

#include <algorithm>

namespace framepeak {
namespace {

/// The same kernel, started afresh, differs by about this much even where its laps agree.
constexpr double kLeastDifference = 0.03;

bool showsSpread(const Laps& laps) {
  return laps.count >= 3 || (laps.count == 0 && laps.slowest > laps.fastest);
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
  return showsSpread(laps) && showsSpread(other) && laps.slowest * (1 + kLeastDifference) < other.fastest;
}

QString RaceRank::text() const {
  return place == 0 ? QString("-") : (isShared ? "=" : "") + QString::number(place);
}

std::vector<RaceRank> rankRows(const RaceRows& rows, RaceMeasure measure) {
  std::vector<RaceRank> ranks(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::vector<const Laps*> field;
    for (const RaceRow& row : rows) {
      if (row.matches && showsSpread(row.*measure) && row.work.isSameAs(rows[i].work)) field.push_back(&(row.*measure));
    }
    std::ranges::sort(field, {}, &Laps::fastest);
    // A tie goes on for as long as the next row cannot be told from the slowest one in it.
    for (auto first = field.begin(), end = first; first != field.end(); first = end) {
      const Laps* slowest = *first;
      for (++end; end != field.end() && !isClearlyFaster(*slowest, **end); ++end) {
        if ((*end)->slowest > slowest->slowest) slowest = *end;
      }
      if (std::find(first, end, &(rows[i].*measure)) != end) {
        ranks[i] = {static_cast<int>(first - field.begin()) + 1, end - first > 1};
      }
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
