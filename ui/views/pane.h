#pragma once

#include <QWidget>

#include "core/diagnostics/lab/kernel_mistake.h"
#include "ui/figures/pane_picture.h"
#include "ui/session/results.h"
#include "ui/views/viewport.h"

class QSinglePointEvent;

namespace framepeak {

/// Everything that a pane draws from. It keeps alive what the picture refers to.
struct PaneScene {
  PaneKind kind = PaneKind::Original;
  std::shared_ptr<const FrameView> frame;  ///< Without it, the pane is blank.
  std::shared_ptr<const MovieView> movie;  ///< For the sum alone.
  std::shared_ptr<const WidefieldView> widefield;
  PaneLook look;
};

/// What the user has put on the pictures.
struct PaneMarks {
  QRect traced;
  QLineF line;
  int thickness = 1;
  QString lineLabel;  ///< Only in the pane that the line measures.
  std::vector<WrongMark> wrong;
};

/// What a drag with the left button does, at any zoom.
enum class PaneTool { Move, Region, TracedRegion, Line };

/// One picture with its heading and colour bar. Mouse and keys move the viewport that it shares with the others.
class Pane final : public QWidget {
  Q_OBJECT

 public:
  Pane(Viewport& viewport, const QString& name);

  void display(PaneScene scene);
  void setMarks(const PaneMarks& marks);
  void setTool(PaneTool tool) { tool_ = tool; }
  /// Puts `widget` at the right end of the heading.
  void setCornerWidget(QWidget* widget);
  /// Lays `widget` over the picture.
  void setCover(QWidget* widget);

  [[nodiscard]] PaneKind kind() const { return scene_.kind; }
  [[nodiscard]] QRect canvas() const;
  [[nodiscard]] QRect colourBar() const;

 signals:
  /// In the movie's pixels, as is the line.
  void pointPicked(QPointF point);
  void lineDragged(const QLineF& line);
  void rectangleDragged(const QRect& pixels);
  void contrastDragged(double factor);
  void contrastReset();

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

  // In pane_input.cpp.
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  enum class Drag { None, Undecided, Pan, Band, Line, Contrast };

  [[nodiscard]] int headingHeight() const;
  [[nodiscard]] QPointF onCanvas(const QSinglePointEvent& event) const;
  void paintMarks(QPainter& painter) const;
  void paintLine(QPainter& painter) const;
  void paintWrongMarks(QPainter& painter) const;
  void redraw();

  Viewport& viewport_;
  PaneScene scene_;
  std::optional<PanePicture> picture_;
  QImage rendered_;  // Kept, so that a moving crosshair costs only a copy.
  PaneMarks marks_;
  PaneTool tool_ = PaneTool::Move;
  QWidget* corner_ = nullptr;
  QWidget* cover_ = nullptr;
  Drag drag_ = Drag::None;
  QPointF pressed_;
  QPointF centreAtPress_;
};

}  // namespace framepeak
