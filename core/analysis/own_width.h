#pragma once

#include "core/analysis/peaks.h"
#include "core/analysis/profile.h"

namespace framepeak {

/// The width at half height that the peaks would have if each event lay just where its molecule does. `fit` is that of
/// `profile.counts`, and has a width. Like those, the result is a share of the line's length.
[[nodiscard]] Estimate ownWidthOf(const EventProfile& profile, const PeakFit& fit);

}  // namespace framepeak
