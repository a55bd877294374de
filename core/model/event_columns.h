#pragma once

#include <span>

#include "core/model/event.h"
#include "core/model/units.h"

namespace framepeak {

/// One column of the table of events. Exports, filters and the window all read these.
struct EventColumn {
  enum class Measure { Whole, Ratio, Length, Light };

  const char* name;  ///< As ThunderSTORM has it.
  Measure measure;
  int digits;  ///< The significant ones in a file.
  double (*value)(const Event&, const Units&);
  bool isAlias = false;  ///< It repeats another column under the name that other programs look for.

  /// Such as `x [nm]`.
  [[nodiscard]] QString heading(const Units& units) const;
};

/// In the order of a file, in which a running `id` stands before them.
[[nodiscard]] std::span<const EventColumn> eventColumns();

}  // namespace framepeak
