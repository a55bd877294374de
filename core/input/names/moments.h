#pragma once

#include "core/input/names/field_labels.h"

namespace framepeak {

/// Finds numbers that stand side by side and tell one time together, as in `12-00-59`, `120059.103` or `0.25`, unlike
/// those in `cell2_001`. The first of them that varies gets the whole time as its value, and the others get 0.
void mergeMoments(NameGroup& group, const FieldLabels& labels);

}  // namespace framepeak
