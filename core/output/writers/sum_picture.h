#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/output/writers/output_file.h"

namespace framepeak {

/// How many maxima fell on each pixel.
struct SumPicture {
  int width = 0;
  int height = 0;
  std::span<const std::uint32_t> counts;
  int zoom = 1;
  std::optional<double> pixelSizeNm;  ///< The movie's, before the zoom.
};

/// Writes the counts themselves as a float32 TIFF or, if the file is named .png, a picture of them to look at.
void writeSum(OutputFile& file, const SumPicture& sum, const QByteArray& record);

}  // namespace framepeak
