#pragma once

#include "core/engine/engine.h"
#include "core/output/output_table.h"

namespace framepeak {

/// Runs `frames`, or all result frames, of `movie` into `outputs`, which are checked before the work starts.
/// Each job that they need is a run of its own. The report is that of the job of `settings` if that was needed, with
/// any events added. Files get their final names only once they are whole. Throws Error.
RunReport exportRun(Engine& engine, const std::shared_ptr<const Movie>& movie, const Settings& settings,
                    std::optional<FrameRange> frames, const Outputs& outputs, const RunControl& control = {});

/// The input, settings, threshold and version behind a result, as JSON text to keep inside an exported file.
[[nodiscard]] QString exportRecord(const MovieInfo& movie, const RunReport& report);

/// Writes `movie` with `mask` applied to each channel as a TIFF of the same colour and sample type. It takes all
/// channels and slices at the movie's stage position, whichever are selected. Throws Error.
RunReport filterMovie(Engine& engine, const std::shared_ptr<const Movie>& movie, const Mask& mask,
                      const QString& output, const RunControl& control = {}, Replace replace = Replace::OwnOnly);

/// Writes the frames of a built-in movie as a TIFF stack, uncompressed as a camera would. Throws Error.
void saveSample(const Movie& movie, const QString& output, const RunControl& control = {},
                Replace replace = Replace::OwnOnly);

}  // namespace framepeak
