#pragma once

#include <QStringList>

#include <vector>

#include "core/model/event_columns.h"

namespace framepeak {

/// The values of one column that are kept, ends included.
struct ColumnBounds {
  const EventColumn* column = nullptr;
  double low = -HUGE_VAL;
  double high = HUGE_VAL;

  /// The same bounds, which are in pixels and camera counts, in `units`. That must be a matter of a factor.
  [[nodiscard]] ColumnBounds in(const Units& units) const;

  bool operator==(const ColumnBounds&) const = default;
};

/// Keeps the events whose rows lie within bounds. An empty one keeps all.
struct EventFilter {
  std::vector<ColumnBounds> bounds;

  /// From texts such as `intensity=600:`, as flags and records have them. Throws a usage Error.
  [[nodiscard]] static EventFilter parse(const QStringList& texts);
  [[nodiscard]] QStringList texts() const;

  /// The bounds are in `units`. They apply to a value as the table writes it.
  [[nodiscard]] bool keeps(const Event& event, const Units& units) const;
  [[nodiscard]] std::vector<Event> kept(std::span<const Event> events, const Units& units) const;

  /// See ColumnBounds::in().
  [[nodiscard]] EventFilter in(const Units& units) const;

  bool operator==(const EventFilter&) const = default;
};

/// Throws a usage Error if there is none of that name.
[[nodiscard]] const EventColumn& eventColumn(const QString& name);

}  // namespace framepeak
