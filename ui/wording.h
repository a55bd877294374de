#pragma once

#include "ui/session/results.h"

/// Results and settings in words, for the status bar, captions and figures.
namespace framepeak::wording {

/// Its size, length and sample type, and the channel, slice and position where it has several.
[[nodiscard]] QString movie(const Movie& movie);
/// The settings of a run with its noise line, if it has one.
[[nodiscard]] QString settings(const RunReport& report);
[[nodiscard]] QString noise(const NoiseLine& line);
[[nodiscard]] QString region(const Region& region);
/// The position, both frames' values, the difference and the response.
[[nodiscard]] QString pixel(const Preview& preview, QPoint pixel);

}  // namespace framepeak::wording
