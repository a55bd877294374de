#pragma once

#include <QString>

#include <cstdint>

#include "core/model/settings.h"

namespace framepeak {

/// "maxima" or "events": what a job finds. A molecule that blinks has many events, so no count says "molecules".
[[nodiscard]] QString pluralOf(Job job);

/// Such as "1 maximum" or "1,500 events", with the locale's digit groups.
[[nodiscard]] QString counted(std::uint64_t count, Job job);

}  // namespace framepeak
