#pragma once

#include "core/input/input_files.h"
#include "core/input/movie.h"

namespace framepeak {

/// Fills in `info.leftOut` with those of `files` that are not among `info.files`, and returns notes that name them.
[[nodiscard]] QStringList noteWhatIsLeftOut(const InputFiles& files, bool hasPattern, MovieInfo& info);

}  // namespace framepeak
