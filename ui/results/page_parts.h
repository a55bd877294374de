#pragma once

#include <QList>

#include "ui/figure_dialog/plot_view.h"

class QLabel;

/// What the pages under the pictures are made of.
namespace framepeak {

/// A low plot. `fileName` follows the movie's name when it is saved.
[[nodiscard]] PlotView* pagePlot(Session& session, const QString& name, const QString& fileName);
/// The same with frames along x: a line marks the frame on show, and a click goes to another.
[[nodiscard]] PlotView* framePlot(Session& session, const QString& name, const QString& fileName);
[[nodiscard]] PlotAxis frameAxis();

/// A value for each frame from `firstFrame` on.
template <class Value>
[[nodiscard]] PlotSeries overFrames(const QString& name, const std::vector<Value>& values, int firstFrame = 0) {
  constexpr std::size_t kMostWithPoints = 130;
  PlotSeries series{name, values.size() > kMostWithPoints ? PlotSeries::Style::Line : PlotSeries::Style::LineAndPoints};
  series.y.assign(values.begin(), values.end());
  for (int i = 1; i <= std::ssize(values); ++i) series.x.push_back(firstFrame + i);
  return series;
}

/// Wrapped text that can be selected and copied.
[[nodiscard]] QLabel* factsLabel(const QString& name);
/// Fills `page` with `main`, and with `beside` in a column on its right, where a label takes the spare room.
/// Returns that column, if there is one.
QWidget* layOutPage(QWidget* page, const QList<QWidget*>& main, const QList<QWidget*>& beside);

}  // namespace framepeak
