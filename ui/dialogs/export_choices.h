#pragma once

#include <optional>
#include <vector>

#include "core/output/figures/figure_format.h"
#include "core/output/output_table.h"

namespace framepeak {

/// The four things that the window exports.
enum class ExportGroup { Table, Maps, Sum, Figure };

/// One format of one of those. With neither `output` nor `figure`, it is the movie under the mask.
struct ExportChoice {
  QString title;
  QString explanation;
  const OutputKind* output = nullptr;
  std::optional<FigureFormat> figure;  ///< The dialog of figures takes it from here.
};

/// What makes sense for `job`, with the usual choice first.
[[nodiscard]] std::vector<ExportChoice> exportChoices(ExportGroup group, Job job);

[[nodiscard]] bool isOfferedFor(Job job, const OutputKind& kind);
/// An output's title or explanation, which names what `job` finds.
[[nodiscard]] QString wordedFor(Job job, QString text);

}  // namespace framepeak
