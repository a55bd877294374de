#include "core/model/event_rows.h"

#include <QStringList>

#include <algorithm>
#include <string_view>

#include "core/base/error.h"

namespace framepeak {

double cellOf(const Event& event, const EventColumn& column, const Units& units) {
  const double value = column.value(event, units);
  if (value == 0 || column.measure == EventColumn::Measure::Whole) return value;
  const double scale = std::pow(10.0, column.digits - 1 - std::floor(std::log10(std::abs(value))));
  return std::round(value * scale) / scale;
}

std::vector<double> rowOf(const Event& event, const Units& units) {
  std::vector<double> row(eventColumns().size());
  std::ranges::transform(eventColumns(), row.begin(),
                         [&](const EventColumn& each) { return cellOf(event, each, units); });
  return row;
}

Event eventOfRow(std::span<const double> row, const Units& units) {
  const std::span<const EventColumn> columns = eventColumns();
  const auto cell = [&](std::string_view name) {
    return row[std::ranges::find(columns, name, &EventColumn::name) - columns.begin()];
  };
  return {.frame = static_cast<int>(cell("frame")) - 1,
          .x = static_cast<float>(cell("x") / units.alongX(1)),
          .y = static_cast<float>(cell("y") / units.alongY(1)),
          .width = static_cast<float>(cell("sigma") / units.across(1)),
          .intensity = static_cast<float>(cell("intensity") / units.light(1)),
          .uncertainty = static_cast<float>(cell("uncertainty") / units.across(1)),
          .significance = static_cast<float>(cell("snr")),
          .rises = cell("direction") > 0,
          .detections = static_cast<int>(cell("detections"))};
}

const EventColumn& eventColumn(const QString& name) {
  QStringList names;
  for (const EventColumn& column : eventColumns()) {
    if (name == column.name) return column;
    names << column.name;
  }
  throw Error(Text::tr("The events have no column \"%1\". They have: %2.").arg(name, names.join(", ")),
              Error::Kind::Usage);
}

}  // namespace framepeak
