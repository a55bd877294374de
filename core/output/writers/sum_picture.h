#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/output/output_table.h"

namespace framepeak {

/// How many maxima fell on each pixel.
struct SumPicture {
  int width = 0;
  int height = 0;
  std::span<const std::uint32_t> counts;
  int zoom = 1;
  std::optional<double> pixelSizeNm;  ///< The movie's, before the zoom.
  std::optional<double> pixelHeightNm;
};

/// Writes the counts themselves as a float32 TIFF or, if the file is named .png, a picture of them to look at.
void writeSum(OutputFile& file, const SumPicture& sum, const QByteArray& record);

/// Counts the maxima of a run, and writes them with writeSum().
[[nodiscard]] std::unique_ptr<FileSink> sumSink(const SinkOrder& order);

}  // namespace framepeak
