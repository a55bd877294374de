#pragma once

#include <QWidget>

#include <cmath>

#include "ui/figures/plot_painter.h"

class QToolButton;

namespace framepeak {

struct Session;

// Each asks where to save. `name`, such as "trace", follows the movie's in the name that is offered. A plot without a
// caption or a record gets those of the open movie.
void savePlotFigure(Session& session, QWidget* parent, const Plot& plot, const QString& name);
void savePlotCsv(Session& session, QWidget* parent, const Plot& plot, const QString& name);

/// Shows a plot in the window's colours, with one menu to save it as a figure or a table, or to copy it.
class PlotView final : public QWidget {
  Q_OBJECT

 public:
  /// A stretch of x. An end that is not finite is open.
  struct Bounds {
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
  };

  explicit PlotView(Session& session);

  void setPlot(Plot plot);
  [[nodiscard]] const Plot& plot() const { return plot_; }
  void setFileName(const QString& name) { name_ = name; }
  /// Shown while the plot has no series.
  void setPlaceholder(const QString& text);
  /// For a low strip: one line names both axes, and there is no title.
  void setCompact(bool isCompact);
  /// The wheel then zooms along x, and a saved figure shows that part.
  void setZoomable() { isZoomable_ = true; }
  void showAll();
  /// Gives the plot two grips to drag, or none. They move only through another call of this.
  void setBounds(std::optional<Bounds> bounds);
  /// An upright line. Moving it costs the same for a plot of any length.
  void setCursorAt(std::optional<double> value);
  /// Where a value of x was last painted.
  [[nodiscard]] double positionOf(double value) const { return area_.x.placeOf(value); }

  [[nodiscard]] QSize sizeHint() const override;
  [[nodiscard]] QSize minimumSizeHint() const override;

 signals:
  /// Also while the mouse is dragged.
  void clicked(double value);
  void rowClicked(int row);
  void boundsDragged(framepeak::PlotView::Bounds bounds);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void changeEvent(QEvent* event) override;

  // In plot_input.cpp, like the three after refresh().
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] Plot zoomed() const;
  void paintPicture();
  void refresh();
  [[nodiscard]] double placeOfBound(double bound) const;
  /// The one that a press at `place` would take hold of, or null.
  [[nodiscard]] double Bounds::*boundAt(double place) const;
  void paintBounds(QPainter& painter, Bounds bounds) const;

  Plot plot_;
  QString name_ = "plot";
  QString placeholder_;
  bool isCompact_ = false;
  bool isZoomable_ = false;
  std::optional<Bounds> zoom_;
  std::optional<Bounds> bounds_;
  double Bounds::*dragged_ = nullptr;
  std::optional<double> cursor_;
  QToolButton* save_;
  QPixmap picture_;
  PlotArea area_;
};

}  // namespace framepeak
