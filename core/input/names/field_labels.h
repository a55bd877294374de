#pragma once

#include <optional>

#include "core/input/axes.h"
#include "core/input/names/name_fields.h"

namespace framepeak {

/// For each field of a group, the axis that the text around it names.
using FieldLabels = std::vector<std::optional<Axis>>;

/// The Row field that, with the number after it, names a well of a plate, as in `plate_B02_s1_w1.tif`.
[[nodiscard]] std::optional<int> findWell(const NameGroup& group);

[[nodiscard]] FieldLabels labelsOf(const NameGroup& group, std::optional<int> well);

/// Whether the Row field `field` and the number after it could be a well, by their range alone.
[[nodiscard]] bool fitsPlate(const NameGroup& group, int field);

}  // namespace framepeak
