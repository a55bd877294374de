#pragma once

#include "ui/figures/plot_painter.h"

namespace framepeak {

/// Paints the series and the markers inside the axes.
void paintPlotData(QPainter& painter, const PlotArea& area, const Plot& plot, const PlotTheme& theme);

/// A sample of a series for the legend. The number after the last series stands for the ticks.
void paintPlotKey(QPainter& painter, const QRectF& box, const Plot& plot, std::size_t series, const PlotTheme& theme);

}  // namespace framepeak
