#pragma once

#include "app/cli/flags.h"
#include "core/output/figures/figure_export.h"

namespace framepeak::cli {

/// The flags that say what a figure shows and how it looks. It must outlive their parsing.
class FigureFlags {
 public:
  /// All but --zoom and --pixel-size, which a command may share with its other outputs.
  void declare(Flags& flags, FigureKind show = FigureKind::Panes);
  /// Throws a usage Error.
  [[nodiscard]] FigureOptions options(std::optional<int> zoom, std::optional<double> pixelSizeNm) const;

 private:
  FigureOptions options_;
  QByteArray showHelp_;
  bool noMarks_ = false;
  bool marks_ = false;
  bool noTitles_ = false;
  bool noScaleBar_ = false;
  bool noColourBar_ = false;
  bool noCaption_ = false;
};

/// Loads Qt Gui and the code that paints with it. The first call replaces the application object, so it belongs on the
/// main thread, before other threads start. Throws Error.
[[nodiscard]] const FigureRenderer& loadFigureRenderer();

}  // namespace framepeak::cli
