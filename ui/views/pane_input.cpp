// What the mouse and the keys do in a pane.
#include <QApplication>
#include <QMouseEvent>

#include <algorithm>
#include <cmath>

#include "ui/views/pane.h"

namespace framepeak {

QPointF Pane::onCanvas(const QSinglePointEvent& event) const {
  return event.position() - canvas().topLeft();
}

void Pane::mousePressEvent(QMouseEvent* event) {
  if (!picture_ || event->pos().y() < canvas().top()) return;
  if (colourBar().contains(event->pos())) {
    drag_ = Drag::Contrast;
    if (event->type() == QEvent::MouseButtonDblClick) emit contrastReset();
  } else {
    drag_ = event->button() == Qt::LeftButton ? Drag::Undecided : Drag::Pan;
  }
  pressed_ = onCanvas(*event);
  centreAtPress_ = viewport_.centre();
}

void Pane::mouseMoveEvent(QMouseEvent* event) {
  const QPointF position = onCanvas(*event);
  if (drag_ == Drag::Contrast) {
    constexpr double kPixelsToDouble = 70;
    emit contrastDragged(std::exp2((pressed_.x() - position.x()) / kPixelsToDouble));
    pressed_ = position;
    return;
  }
  if (drag_ == Drag::Undecided && (position - pressed_).manhattanLength() >= QApplication::startDragDistance()) {
    const bool moves = tool_ == PaneTool::Move && !event->modifiers().testFlag(Qt::ShiftModifier);
    drag_ = moves ? Drag::Pan : tool_ == PaneTool::Line ? Drag::Line : Drag::Band;
  }
  const Placement placement = viewport_.placement();
  if (drag_ == Drag::Pan) {
    viewport_.centreOn(centreAtPress_ - (placement.toMovie(position) - placement.toMovie(pressed_)));
  } else if (drag_ == Drag::Line) {
    const auto inPicture = [&, whole = QRectF(viewport_.picture())](QPointF spot) {
      const QPointF point = placement.toMovie(spot);
      return QPointF(std::clamp(point.x(), 0.0, whole.width()), std::clamp(point.y(), 0.0, whole.height()));
    };
    emit lineDragged({inPicture(pressed_), inPicture(position)});
  } else if (drag_ == Drag::Band) {
    viewport_.setBand(QRect::span(placement.pixelAt(pressed_), placement.pixelAt(position)));
  }
  const bool inside = picture_ && canvas().contains(event->pos());
  viewport_.setCrosshair(inside && drag_ != Drag::Line ? std::optional(viewport_.placement().pixelAt(position))
                                                       : std::nullopt);
  const Qt::CursorShape outside = colourBar().contains(event->pos()) ? Qt::SizeHorCursor : Qt::ArrowCursor;
  setCursor(drag_ == Drag::Pan ? Qt::ClosedHandCursor : inside ? Qt::CrossCursor : outside);
}

void Pane::mouseReleaseEvent(QMouseEvent* /*event*/) {
  const QPoint pixel = viewport_.placement().pixelAt(pressed_);
  if (drag_ == Drag::Undecided && viewport_.picture().contains(pixel))
    emit pointPicked(viewport_.placement().toMovie(pressed_));
  if (drag_ == Drag::Band && !viewport_.band().isEmpty()) emit rectangleDragged(viewport_.band());
  viewport_.setBand({});
  drag_ = Drag::None;
}

void Pane::wheelEvent(QWheelEvent* event) {
  constexpr double kTurnToDouble = 240;  // Two notches.
  viewport_.zoom(std::exp2(event->angleDelta().y() / kTurnToDouble), viewport_.placement().toMovie(onCanvas(*event)));
}

void Pane::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const QPoint step((key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Down) - (key == Qt::Key_Up));
  const std::optional<QPoint> crosshair = viewport_.crosshair();
  if (!step.isNull() && event->modifiers().testFlag(Qt::ControlModifier)) {
    viewport_.centreOn(viewport_.centre() + QPointF(step) * (width() / 5.0 / viewport_.placement().scale));
  } else if (!step.isNull() && event->modifiers().testFlag(Qt::ShiftModifier)) {
    const QPoint pixel = crosshair ? *crosshair + step : viewport_.centre().toPoint();
    if (!viewport_.picture().contains(pixel)) return;
    viewport_.setCrosshair(pixel);
    const QPointF centre = centreOf(pixel);
    if (!QRectF({0, 0}, canvas().size()).contains(viewport_.placement().toCanvas(centre))) viewport_.centreOn(centre);
  } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && crosshair) {
    emit pointPicked(centreOf(*crosshair));
  } else {
    QWidget::keyPressEvent(event);
  }
}

void Pane::leaveEvent(QEvent* /*event*/) {
  viewport_.setCrosshair({});
}

}  // namespace framepeak
