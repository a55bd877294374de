#pragma once

#include "core/output/writers/file_sink.h"
#include "core/output/writers/output_set.h"
#include "core/output/writers/tiff_layout.h"

namespace framepeak {

[[nodiscard]] bool isPngPath(const QString& path);
[[nodiscard]] bool isTiffPath(const QString& path);
/// Throws a usage Error unless isTiffPath().
void requireTiffPath(const QString& path);

/// A float32 page a frame: R at the maxima, 0 elsewhere.
[[nodiscard]] std::unique_ptr<FileSink> mapStack(OutputFile& file, const TiffLayout& layout);

/// R at every pixel, in the layout's own type. Consecutive frames fill the samples of a page.
[[nodiscard]] std::unique_ptr<FileSink> responseStack(OutputFile& file, const TiffLayout& layout);

/// A PNG file a frame, for looking at: every maximum is white on black, however weak or negative it is.
[[nodiscard]] std::unique_ptr<FileSink> mapSeries(NumberedOutput& files, FrameShape shape);

}  // namespace framepeak
