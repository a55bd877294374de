#pragma once

#include <vector>

#include "core/model/event_columns.h"

/// Events as the rows of their table have them: a value for each of eventColumns(), with no more digits than a file.
namespace framepeak {

[[nodiscard]] double cellOf(const Event& event, const EventColumn& column, const Units& units);
[[nodiscard]] std::vector<double> rowOf(const Event& event, const Units& units);

/// The way back. The drift stays taken out, and the background is left out.
[[nodiscard]] Event eventOfRow(std::span<const double> row, const Units& units);

/// Throws a usage Error if there is none of that name.
[[nodiscard]] const EventColumn& eventColumn(const QString& name);

}  // namespace framepeak
