#include "core/model/event_filter.h"

#include <algorithm>
#include <iterator>

#include "core/base/error.h"

namespace framepeak {
namespace {

ColumnBounds parseBounds(const QString& text) {
  const auto complain = [&](const QString& fault) {
    return Error(Text::tr("Cannot keep \"%1\": %2 Write COLUMN=LOW:HIGH, such as intensity=600: or uncertainty=:8.")
                     .arg(text, fault),
                 Error::Kind::Usage);
  };
  const QStringList ends = text.section('=', 1).split(':');
  if (ends.size() != 2 || ends.join("").trimmed().isEmpty()) throw complain(Text::tr("it has no bounds."));
  const auto numberIn = [&](const QString& end, double otherwise) {
    if (end.trimmed().isEmpty()) return otherwise;
    bool isNumber = false;
    const double number = end.toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number)) throw complain(Text::tr("\"%1\" is not a number.").arg(end));
    return number;
  };
  const ColumnBounds bounds{&eventColumn(text.section('=', 0, 0).trimmed()), numberIn(ends[0], -HUGE_VAL),
                            numberIn(ends[1], HUGE_VAL)};
  if (bounds.low > bounds.high) throw complain(Text::tr("the low bound is above the high one."));
  return bounds;
}

}  // namespace

EventFilter EventFilter::parse(const QStringList& texts) {
  EventFilter filter;
  std::ranges::transform(texts, std::back_inserter(filter.bounds), parseBounds);
  return filter;
}

QStringList EventFilter::texts() const {
  const auto textOf = [](double end) { return std::isfinite(end) ? exactText(end) : QString(); };
  QStringList all;
  for (const auto& [column, low, high] : bounds)
    all << QString("%1=%2:%3").arg(column->name, textOf(low), textOf(high));
  return all;
}

bool EventFilter::keeps(const Event& event, const Units& units) const {
  return std::ranges::all_of(bounds, [&](const ColumnBounds& each) {
    const double value = cellOf(event, *each.column, units);
    return value >= each.low && value <= each.high;
  });
}

std::vector<Event> EventFilter::kept(std::span<const Event> events, const Units& units) const {
  std::vector<Event> within;
  std::ranges::copy_if(events, std::back_inserter(within), [&](const Event& event) { return keeps(event, units); });
  return within;
}

ColumnBounds EventFilter::boundsOf(const EventColumn& column) const {
  const auto found = std::ranges::find(bounds, &column, &ColumnBounds::column);
  return found == bounds.end() ? ColumnBounds{&column} : *found;
}

void EventFilter::replace(const ColumnBounds& changed) {
  std::erase_if(bounds, [&](const ColumnBounds& each) { return each.column == changed.column; });
  if (changed != ColumnBounds{changed.column}) bounds.push_back(changed);
}

EventFilter EventFilter::converted(const Units& from, const Units& to) const {
  using enum EventColumn::Measure;
  EventFilter filter = *this;
  for (auto& [column, low, high] : filter.bounds) {
    const double factor = column->measure == Length  ? to.across(1) / from.across(1)
                          : column->measure == Light ? to.light(1) / from.light(1)
                                                     : 1;
    low *= factor;
    high *= factor;
  }
  return filter;
}

}  // namespace framepeak
