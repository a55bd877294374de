#pragma once

#include <QWidget>

#include "ui/views/picture.h"

class QSinglePointEvent;

namespace framepeak {

/// One picture with its heading and colour bar. Mouse and keys move the viewport that it shares with the others.
class Pane final : public QWidget {
  Q_OBJECT

 public:
  Pane(Viewport& viewport, const QString& name);

  void display(Picture::Kind kind, const Scene& scene);
  void setMarker(std::optional<QPoint> pixel);
  /// Puts `widget` at the right end of the heading.
  void setCornerWidget(QWidget* widget);

  [[nodiscard]] const std::optional<Picture>& picture() const { return picture_; }
  [[nodiscard]] QRect canvas() const;
  [[nodiscard]] QRect colourBar() const;

 signals:
  void pixelPicked(QPoint pixel);
  void regionDragged(const QRect& pixels);
  void gainDragged(double factor);
  void gainReset();

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  enum class Drag { None, Undecided, Pan, Band, Contrast };

  [[nodiscard]] int headingHeight() const;
  [[nodiscard]] QPointF onCanvas(const QSinglePointEvent& event) const;
  void paintMarks(QPainter& painter) const;
  void redraw();

  Viewport& viewport_;
  std::optional<Picture> picture_;
  QImage rendered_;  // Kept, so that a moving crosshair costs only a copy.
  std::optional<QPoint> marker_;
  QWidget* corner_ = nullptr;
  Drag drag_ = Drag::None;
  QPointF pressed_;
  QPointF centreAtPress_;
};

}  // namespace framepeak
