#pragma once

#include <QWidget>

#include "ui/figures/plot_painter.h"

class QToolButton;

namespace framepeak {

struct Session;

// Each asks where to save. `name`, such as "trace", follows the movie's in the name that is offered. A plot without a
// caption or a record gets those of the open movie.
void savePlotFigure(Session& session, QWidget* parent, const Plot& plot, const QString& name);
void savePlotCsv(Session& session, QWidget* parent, const Plot& plot, const QString& name);
void copyPlot(Session& session, const Plot& plot);

/// Shows a plot in the window's colours, and offers to save it as a figure or a table, or to copy it.
class PlotView final : public QWidget {
  Q_OBJECT

 public:
  explicit PlotView(Session& session);

  void setPlot(Plot plot);
  [[nodiscard]] const Plot& plot() const { return plot_; }
  void setFileName(const QString& name) { name_ = name; }
  /// Shown while the plot has no series.
  void setPlaceholder(const QString& text);
  /// For a low strip: no title, and one small menu in place of the buttons.
  void setCompact(bool isCompact);
  void setButtonsVisible(bool areVisible);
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

 protected:
  void paintEvent(QPaintEvent* event) override;
  void changeEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  void refresh();
  void paintPicture();

  Plot plot_;
  QString name_ = "plot";
  QString placeholder_;
  bool isCompact_ = false;
  bool hasButtons_ = true;
  std::optional<double> cursor_;
  QWidget* buttons_;
  QToolButton* more_;
  QPixmap picture_;
  PlotArea area_;
};

}  // namespace framepeak
