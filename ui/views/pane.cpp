#include "ui/views/pane.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include "ui/look.h"

namespace framepeak {

Pane::Pane(Viewport& viewport, const QString& name) : viewport_(viewport) {
  setAccessibleName(name);
  setAccessibleDescription(tr("Shift and the arrow keys move the crosshair, and Enter plots that pixel over time."));
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setMinimumSize(160, 160);
  connect(&viewport_, &Viewport::moved, this, &Pane::redraw);
  connect(&viewport_, &Viewport::marksChanged, this, [this] { update(canvas()); });
}

void Pane::display(Picture::Kind kind, const Scene& scene) {
  const bool unchanged = picture_ && scene.frame && picture_->rendersLike(Picture(kind, scene));
  picture_.reset();
  if (scene.frame) picture_.emplace(kind, scene);
  if (!unchanged) rendered_ = {};
  update();
}

void Pane::setMarker(std::optional<QPoint> pixel) {
  marker_ = pixel;
  update();
}

void Pane::setCornerWidget(QWidget* widget) {
  corner_ = widget;
  corner_->setParent(this);
}

void Pane::redraw() {
  rendered_ = {};
  update();
}

int Pane::headingHeight() const {
  return fontMetrics().height() + 12;
}

QRect Pane::canvas() const {
  return rect().adjusted(0, headingHeight(), 0, -(fontMetrics().height() + 6));
}

QRect Pane::colourBar() const {
  return rect().adjusted(0, canvas().bottom() + 2, 0, 0);
}

bool Pane::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip) {
    const bool onBar = colourBar().contains(static_cast<QHelpEvent*>(event)->pos());
    setToolTip(onBar ? tr("Drag left for more contrast and right for less; a double click undoes that") : QString());
  }
  return QWidget::event(event);
}

QPointF Pane::onCanvas(const QSinglePointEvent& event) const {
  return event.position() - canvas().topLeft();
}

void Pane::resizeEvent(QResizeEvent* /*event*/) {
  if (corner_) {
    const int cornerWidth = corner_->sizeHint().width();
    corner_->setGeometry(width() - cornerWidth, 1, cornerWidth, headingHeight() - 4);
  }
  viewport_.setCanvas(canvas().size());
}

void Pane::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const QRect area = canvas();
  if (!picture_) {
    painter.fillRect(area, QColor(Picture::kSurround));
    return;
  }
  picture_->paintHeading(painter, {2, 0, (corner_ ? corner_->x() : width()) - 6, area.top()}, palette());
  picture_->paintColourBar(painter, colourBar(), palette());
  if (rendered_.isNull() || rendered_.devicePixelRatio() != devicePixelRatioF()) {
    rendered_ = picture_->render(area.size(), devicePixelRatioF(), viewport_.mapping());
  }
  painter.drawImage(area.topLeft(), rendered_);
  painter.setClipRect(area);
  if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
    painter.setPen(QPen(palette().highlight(), 4));
    painter.drawRect(area);
  }
  painter.translate(area.topLeft());
  paintMarks(painter);
}

void Pane::paintMarks(QPainter& painter) const {
  const Mapping mapping = viewport_.mapping();
  const auto boxAround = [&](QPoint pixel) {
    const double grow = std::max(0.0, (12 - mapping.scale) / 2);
    return mapping.toCanvas(QRect(pixel, QSize(1, 1))).adjusted(-grow, -grow, grow, grow);
  };
  if (marker_) {
    painter.setPen(QPen(look::kPink.lighter(120), 2));
    painter.drawRect(boxAround(*marker_));
  }
  if (!viewport_.band().isEmpty()) {
    painter.setPen(QPen(Qt::white, 1, Qt::DashLine));
    painter.drawRect(mapping.toCanvas(viewport_.band()));
  } else if (const auto pixel = viewport_.crosshair()) {
    const QRectF gap = boxAround(*pixel);
    const QPointF at = gap.center();
    painter.setPen(QPen(QColor(140, 215, 255, 170), 1));
    painter.drawLines(QList{QLineF(0, at.y(), gap.left(), at.y()), QLineF(gap.right(), at.y(), width(), at.y()),
                            QLineF(at.x(), 0, at.x(), gap.top()), QLineF(at.x(), gap.bottom(), at.x(), height())});
  }
}

void Pane::mousePressEvent(QMouseEvent* event) {
  if (!picture_ || event->pos().y() < canvas().top()) return;
  if (colourBar().contains(event->pos())) {
    drag_ = Drag::Contrast;
    if (event->type() == QEvent::MouseButtonDblClick) emit gainReset();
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
    emit gainDragged(std::exp2((pressed_.x() - position.x()) / kPixelsToDouble));
    pressed_ = position;
    return;
  }
  if (drag_ == Drag::Undecided && (position - pressed_).manhattanLength() >= QApplication::startDragDistance()) {
    // A picture that is seen whole has nowhere to move to, so a plain drag is free to mark a region.
    drag_ = viewport_.isFitted() || event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::Band : Drag::Pan;
  }
  const Mapping mapping = viewport_.mapping();
  if (drag_ == Drag::Pan) {
    viewport_.centreOn(centreAtPress_ - (position - pressed_) / mapping.scale);
  } else if (drag_ == Drag::Band) {
    viewport_.setBand(QRect::span(mapping.pixelAt(pressed_), mapping.pixelAt(position)));
  }
  const bool inside = picture_ && canvas().contains(event->pos());
  viewport_.setCrosshair(inside ? std::optional(viewport_.mapping().pixelAt(position)) : std::nullopt);
  const Qt::CursorShape outside = colourBar().contains(event->pos()) ? Qt::SizeHorCursor : Qt::ArrowCursor;
  setCursor(drag_ == Drag::Pan ? Qt::ClosedHandCursor : inside ? Qt::CrossCursor : outside);
}

void Pane::mouseReleaseEvent(QMouseEvent* /*event*/) {
  const QPoint pixel = viewport_.mapping().pixelAt(pressed_);
  if (drag_ == Drag::Undecided && viewport_.picture().contains(pixel)) emit pixelPicked(pixel);
  if (drag_ == Drag::Band && !viewport_.band().isEmpty()) emit regionDragged(viewport_.band());
  viewport_.setBand({});
  drag_ = Drag::None;
}

void Pane::wheelEvent(QWheelEvent* event) {
  constexpr double kTurnToDouble = 240;  // Two notches.
  viewport_.zoom(std::exp2(event->angleDelta().y() / kTurnToDouble), viewport_.mapping().toMovie(onCanvas(*event)));
}

void Pane::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const QPoint step((key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Down) - (key == Qt::Key_Up));
  const std::optional<QPoint> crosshair = viewport_.crosshair();
  if (!step.isNull() && event->modifiers().testFlag(Qt::ControlModifier)) {
    viewport_.centreOn(viewport_.centre() + QPointF(step) * (width() / 5.0 / viewport_.mapping().scale));
  } else if (!step.isNull() && event->modifiers().testFlag(Qt::ShiftModifier)) {
    const QPoint pixel = crosshair ? *crosshair + step : viewport_.centre().toPoint();
    if (!viewport_.picture().contains(pixel)) return;
    viewport_.setCrosshair(pixel);
    const QPointF centre = QPointF(pixel) + QPointF(0.5, 0.5);
    if (!QRectF({0, 0}, canvas().size()).contains(viewport_.mapping().toCanvas(centre))) viewport_.centreOn(centre);
  } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && crosshair) {
    emit pixelPicked(*crosshair);
  } else {
    QWidget::keyPressEvent(event);
  }
}

void Pane::leaveEvent(QEvent* /*event*/) {
  viewport_.setCrosshair({});
}

}  // namespace framepeak
