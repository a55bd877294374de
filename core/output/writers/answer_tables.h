#pragma once

#include "core/output/output_table.h"

namespace framepeak {

// Both hold the events back until the run has ended.
[[nodiscard]] std::unique_ptr<FileSink> siteTable(const SinkOrder& order);
[[nodiscard]] std::unique_ptr<FileSink> answerTable(const SinkOrder& order);

/// A value or an error as a cell, which is empty if there is none.
[[nodiscard]] QByteArray answerCell(std::optional<double> number);

}  // namespace framepeak
