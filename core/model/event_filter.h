#pragma once

#include <QStringList>

#include <vector>

#include "core/model/event_rows.h"

namespace framepeak {

/// The values of one column that are kept, ends included.
struct ColumnBounds {
  const EventColumn* column = nullptr;
  double low = -HUGE_VAL;
  double high = HUGE_VAL;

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

  /// Those of `column`, which are open if it has none.
  [[nodiscard]] ColumnBounds boundsOf(const EventColumn& column) const;
  void replace(const ColumnBounds& changed);
  /// The same bounds on lengths and light, after a new pixel size or gain.
  [[nodiscard]] EventFilter converted(const Units& from, const Units& to) const;

  bool operator==(const EventFilter&) const = default;
};

}  // namespace framepeak
