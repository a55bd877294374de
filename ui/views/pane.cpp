// How a pane looks.
#include "ui/views/pane.h"

#include <QHelpEvent>
#include <QPainter>

#include "ui/figures/pane_legend.h"
#include "ui/look.h"

namespace framepeak {
namespace {

/// The sum is slow to draw, and stays the same from one frame to the next.
bool isSameSum(const PaneScene& a, const PaneScene& b) {
  return a.kind == PaneKind::Sum && b.kind == PaneKind::Sum && a.frame && b.frame && a.movie == b.movie &&
         a.look.boost == b.look.boost && a.look.colours == b.look.colours &&
         a.frame->preview.report.settings.region == b.frame->preview.report.settings.region;
}

}  // namespace

Pane::Pane(Viewport& viewport, const QString& name) : viewport_(viewport) {
  setAccessibleName(name);
  setAccessibleDescription(tr("Shift and the arrow keys move the crosshair, and Enter picks that pixel."));
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setMinimumSize(160, 150);
  connect(&viewport_, &Viewport::moved, this, &Pane::redraw);
  connect(&viewport_, &Viewport::marksChanged, this, [this] { update(canvas()); });
}

void Pane::display(PaneScene scene) {
  if (!isSameSum(scene, scene_)) rendered_ = {};
  picture_.reset();
  scene_ = std::move(scene);
  if (scene_.frame) {
    PaneContent content = contentOf(*scene_.frame->movie, scene_.frame->preview);
    if (scene_.movie) {
      content.showSum(scene_.movie->overview, true);
      content.settings.job = scene_.movie->settings.job;
    }
    if (scene_.widefield) content.widefield = &scene_.widefield->mean;
    picture_.emplace(scene_.kind, std::move(content), scene_.look);
  }
  update();
}

void Pane::setMarks(const PaneMarks& marks) {
  marks_ = marks;
  update(canvas());
}

void Pane::setCornerWidget(QWidget* widget) {
  corner_ = widget;
  corner_->setParent(this);
}

void Pane::setCover(QWidget* widget) {
  cover_ = widget;
  cover_->setParent(this);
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
    const bool onBar = picture_ && colourBar().contains(static_cast<QHelpEvent*>(event)->pos());
    setToolTip(onBar ? tr("%1. Drag left for more contrast and right for less; a double click undoes that")
                           .arg(picture_->quantity())
                     : QString());
  }
  return QWidget::event(event);
}

void Pane::resizeEvent(QResizeEvent* /*event*/) {
  if (corner_) {
    const int cornerWidth = corner_->sizeHint().width();
    corner_->setGeometry(width() - cornerWidth, 1, cornerWidth, headingHeight() - 4);
  }
  if (cover_) cover_->setGeometry(canvas());
  viewport_.setCanvas(canvas().size());
}

void Pane::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const QRect area = canvas();
  if (!picture_) {
    painter.fillRect(area, QColor(PanePicture::kSurround));
    return;
  }
  const Inks inks{palette().windowText().color(), palette().placeholderText().color()};
  paintPaneHeading(painter, QRectF(2, 0, (corner_ ? corner_->x() : width()) - 6, area.top()), *picture_, inks);
  paintColourBar(painter, colourBar(), *picture_, inks);
  const Placement placement = viewport_.placement();
  if (rendered_.isNull() || rendered_.devicePixelRatio() != devicePixelRatioF()) {
    rendered_ = picture_->render(area.size(), devicePixelRatioF(), placement);
  }
  painter.drawImage(area.topLeft(), rendered_);
  painter.setClipRect(area);
  if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
    painter.setPen(QPen(palette().highlight(), 4));
    painter.drawRect(area);
  }
  painter.translate(area.topLeft());
  // One bar serves all three panes, which share their scale.
  const QRectF covered = placement.toCanvas(viewport_.picture()) & QRectF({0, 0}, area.size());
  if (scene_.kind == PaneKind::Original)
    paintScaleBar(painter, covered, placement.scale, scene_.look.pixel, scene_.look.colours);
  paintMarks(painter);
  if (!marks_.line.isNull()) paintLine(painter);
  if (!marks_.wrong.empty()) paintWrongMarks(painter);
}

void Pane::paintMarks(QPainter& painter) const {
  const Placement placement = viewport_.placement();
  const auto boxAround = [&](const QRect& pixels) {
    const QRectF box = placement.toCanvas(pixels);
    const double grow = std::max(0.0, (12 - std::max(box.width(), box.height())) / 2);
    return box.adjusted(-grow, -grow, grow, grow);
  };
  const bool onBlack = scene_.look.colours == ColourScheme::Dark;
  if (!marks_.traced.isEmpty()) {
    painter.setPen(QPen(look::kPink.lighter(onBlack ? 120 : 85), 2));
    painter.drawRect(boxAround(marks_.traced));
  }
  if (!viewport_.band().isEmpty()) {
    painter.setPen(QPen(onBlack ? Qt::white : Qt::black, 1, Qt::DashLine));
    painter.drawRect(placement.toCanvas(viewport_.band()));
  } else if (const auto pixel = viewport_.crosshair()) {
    const QRectF gap = boxAround({*pixel, *pixel});
    const QPointF at = gap.center();
    painter.setPen(QPen(onBlack ? QColor(140, 215, 255, 170) : QColor(0, 90, 160, 170), 1));
    painter.drawLines(QList{QLineF(0, at.y(), gap.left(), at.y()), QLineF(gap.right(), at.y(), width(), at.y()),
                            QLineF(at.x(), 0, at.x(), gap.top()), QLineF(at.x(), gap.bottom(), at.x(), height())});
  }
}

void Pane::paintWrongMarks(QPainter& painter) const {
  constexpr QRgb kRed = 0xffff5a4d;
  const auto paintMark = [&](QRectF box, bool isMissing) {
    const double grow = std::max(-box.width() / 12, (9 - box.width()) / 2);
    box.adjust(-grow, -grow, grow, grow);
    // An extra mark leaves the middle free, where the pixel's number stands.
    const auto ray = [&](QPointF corner) {
      return QLineF(corner, corner + (box.center() - corner) * (grow < 0 ? 0.5 : 1));
    };
    for (const QPen& pen : {QPen(Qt::black, 4), QPen(QColor(kRed), 2)}) {
      painter.setPen(pen);
      if (isMissing) {
        painter.drawRect(box);
      } else {
        painter.drawLines(
            QList{ray(box.topLeft()), ray(box.topRight()), ray(box.bottomLeft()), ray(box.bottomRight())});
      }
    }
  };
  painter.setRenderHint(QPainter::Antialiasing);
  for (const WrongMark& mark : marks_.wrong) {
    paintMark(viewport_.placement().toCanvas(QRect(mark.x, mark.y, 1, 1)), mark.isMissing);
  }
  if (scene_.kind != PaneKind::Maxima) return;
  QStringList legend{tr("Your kernel missed this"), tr("Your kernel marked this too")};
  if (marks_.wrong.size() == KernelMistake::kMostListed) legend << tr("Only %1 are shown").arg(marks_.wrong.size());
  const int line = fontMetrics().height() + 2;
  painter.fillRect(0, 0, fontMetrics().horizontalAdvance(legend[1]) + 32, legend.size() * line + 4,
                   QColor(0, 0, 0, 200));
  for (int i = 0; i < legend.size(); ++i) {
    if (i < 2) paintMark({12, 2 + (i + 0.5) * line, 0, 0}, i == 0);
    painter.setPen(Qt::white);
    painter.drawText(QRect(24, 2 + i * line, width(), line), Qt::AlignVCenter, legend[i]);
  }
}

void Pane::paintLine(QPainter& painter) const {
  constexpr QRgb kYellow = 0xfff0e442;
  const Placement placement = viewport_.placement();
  const QLineF line(placement.toCanvas(marks_.line.p1()), placement.toCanvas(marks_.line.p2()));
  // The ends show how thick it is.
  const double reach = std::max(5.0, marks_.thickness * placement.scale / 2);
  const QPointF tick = QPointF(-line.dy(), line.dx()) * (reach / line.length());
  painter.setRenderHint(QPainter::Antialiasing);
  for (const QPen& pen : {QPen(QColor(0, 0, 0, 170), 3.5), QPen(QColor(kYellow), 1.5)}) {
    painter.setPen(pen);
    painter.drawLines(
        QList{line, QLineF(line.p1() - tick, line.p1() + tick), QLineF(line.p2() - tick, line.p2() + tick)});
  }
  if (marks_.lineLabel.isEmpty()) return;
  QRectF label({0, 0}, fontMetrics().size(0, marks_.lineLabel) + QSize(8, 2));
  label.moveCenter({line.center().x(), std::min(line.y1(), line.y2()) - label.height()});
  if (label.top() < 0) label.moveTop(std::max(line.y1(), line.y2()) + 8);
  painter.fillRect(label, QColor(0, 0, 0, 170));
  painter.drawText(label, Qt::AlignCenter, marks_.lineLabel);
}

}  // namespace framepeak
