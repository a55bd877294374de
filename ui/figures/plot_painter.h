#pragma once

#include <QColor>
#include <QRectF>

#include <array>

#include "ui/figures/drawing.h"
#include "ui/figures/plot_scale.h"

class QPalette;

namespace framepeak {

struct PlotTheme {
  QColor ink;
  QColor faintInk;
  QColor grid;
  QColor ground;
  /// From Okabe and Ito's palette, which stays distinct with each kind of colour blindness.
  std::array<QColor, 6> colours;
  bool isCompact = false;  ///< For a low strip: one line above the plot names both axes.
  double roomInHead = 0;   ///< Left free at the top right, for a button.

  [[nodiscard]] static PlotTheme paper();
  [[nodiscard]] static PlotTheme of(const QPalette& palette);
  [[nodiscard]] QColor colourOf(const Plot& plot, std::size_t series) const;
};

/// Where a plot's data went.
struct PlotArea {
  QRectF box;
  PlotScale x;
  PlotScale y;
};

/// Paints all but the caption, in the painter's font.
PlotArea paintPlot(QPainter& painter, const QRectF& bounds, const Plot& plot, const PlotTheme& theme);

/// The plot and its caption, one column wide; bars with long names take two.
[[nodiscard]] Drawing drawingOf(const Plot& plot);

}  // namespace framepeak
