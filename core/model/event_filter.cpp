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

const EventColumn& eventColumn(const QString& name) {
  QStringList names;
  for (const EventColumn& column : eventColumns()) {
    if (name == column.name) return column;
    names << column.name;
  }
  throw Error(Text::tr("The events have no column \"%1\". They have: %2.").arg(name, names.join(", ")),
              Error::Kind::Usage);
}

ColumnBounds ColumnBounds::in(const Units& units) const {
  const double factor = column->measure == EventColumn::Measure::Length  ? units.across(1)
                        : column->measure == EventColumn::Measure::Light ? units.light(1)
                                                                         : 1;
  return {column, low * factor, high * factor};
}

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
    double value = each.column->value(event, units);
    // Rounding is slow, and matters only next to a bound.
    if (std::min(std::abs(value - each.low), std::abs(value - each.high)) < 1e-3 * std::abs(value)) {
      value = QString::number(value, 'g', each.column->digits).toDouble();
    }
    return value >= each.low && value <= each.high;
  });
}

std::vector<Event> EventFilter::kept(std::span<const Event> events, const Units& units) const {
  std::vector<Event> within;
  std::ranges::copy_if(events, std::back_inserter(within), [&](const Event& event) { return keeps(event, units); });
  return within;
}

EventFilter EventFilter::in(const Units& units) const {
  EventFilter filter = *this;
  for (ColumnBounds& each : filter.bounds) each = each.in(units);
  return filter;
}

}  // namespace framepeak
