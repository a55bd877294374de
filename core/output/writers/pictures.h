#pragma once

#include "core/output/output_table.h"
#include "core/output/writers/tiff_layout.h"

namespace framepeak {

/// A float32 page for each frame of the order.
[[nodiscard]] TiffLayout stackLayout(const SinkOrder& order);

/// A float32 page a frame: R at the maxima, 0 elsewhere.
[[nodiscard]] std::unique_ptr<FileSink> mapStack(OutputFile& file, const TiffLayout& layout);

/// A PNG file a frame, for looking at: every maximum is white on black, however weak or negative it is.
[[nodiscard]] std::unique_ptr<FileSink> mapSeries(NumberedOutput& files, FrameShape shape);

/// R at every pixel, in the layout's own type. Consecutive frames fill the samples of a page.
[[nodiscard]] std::unique_ptr<FileSink> responseStack(OutputFile& file, const TiffLayout& layout);

}  // namespace framepeak
