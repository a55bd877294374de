#pragma once

#include "core/input/movie.h"
#include "core/model/event_filter.h"
#include "core/model/settings.h"

namespace framepeak {

/// The movie's name, with its channel, position and slice where it has several.
[[nodiscard]] QString movieCaption(const MovieInfo& movie);
/// Such as "frame 3 of 100 (0.20 s)" or "frames 1 to 99".
[[nodiscard]] QString framesCaption(const Movie& movie, FrameRange frames);
[[nodiscard]] QString regionCaption(Region region);
/// A sentence with the threshold, the direction and the lag, and any other setting that is not the default.
[[nodiscard]] QString methodCaption(const Settings& settings, const EventFilter& keep = {});

}  // namespace framepeak
