#pragma once

#include "core/input/movie.h"

namespace framepeak {

/// The inputs that name built-in movies: `sample:blinking`, `sample:bleaching` and `sample:noise`.
[[nodiscard]] QStringList sampleInputs();

/// Frames are generated as they are read, with the same pixels on every platform.
/// Throws a usage Error for an unknown sample, or a selection that it does not have.
[[nodiscard]] std::shared_ptr<const Movie> openSample(const QString& input, const Selection& selection = {});

}  // namespace framepeak
