#pragma once

#include "core/output/output_table.h"

namespace framepeak {

/// ThunderSTORM's columns, a row for each event. Ids count from 1.
[[nodiscard]] std::unique_ptr<FileSink> eventTable(const SinkOrder& order);

/// `frame,x,y`, a row for each frame: how far the sample has moved since the first, in pixels.
[[nodiscard]] std::unique_ptr<FileSink> driftTable(const SinkOrder& order);

}  // namespace framepeak
