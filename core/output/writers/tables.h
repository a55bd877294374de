#pragma once

#include <memory>

#include "core/output/files/output_file.h"
#include "core/output/writers/file_sink.h"

namespace framepeak {

/// `frame,x,y,value`, a row for each maximum.
[[nodiscard]] std::unique_ptr<FileSink> maximaTable(OutputFile& file);

/// ThunderSTORM's columns, a row for each maximum. Ids count from 1.
[[nodiscard]] std::unique_ptr<FileSink> localizationTable(OutputFile& file, double pixelWidthNm, double pixelHeightNm);

/// `frame,maxima,rms`, a row for each frame.
[[nodiscard]] std::unique_ptr<FileSink> statsTable(OutputFile& file);

}  // namespace framepeak
