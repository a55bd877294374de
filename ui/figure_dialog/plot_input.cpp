// What the mouse does in a plot.
#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

#include "ui/figure_dialog/plot_view.h"

namespace framepeak {

double PlotView::placeOfBound(double bound) const {
  return std::clamp(area_.x.placeOf(std::clamp(bound, -1e300, 1e300)), area_.box.left(), area_.box.right());
}

double PlotView::Bounds::*PlotView::boundAt(double place) const {
  constexpr double kGrip = 12;
  if (!bounds_ || plot_.series.empty()) return nullptr;
  const double low = placeOfBound(bounds_->low);
  const double high = placeOfBound(bounds_->high);
  // Where a click also moves the cursor, it takes a bound only close to it.
  if (cursor_ && std::min(std::abs(place - low), std::abs(place - high)) > kGrip) return nullptr;
  return place < (low + high) / 2 ? &Bounds::low : &Bounds::high;
}

void PlotView::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || plot_.series.empty()) return;
  const QRectF& box = area_.box;
  const double row = (event->position().y() - box.top()) / box.height() * static_cast<double>(plot_.rows.size());
  if (row >= 0 && row < static_cast<double>(plot_.rows.size())) return emit rowClicked(static_cast<int>(row));
  dragged_ = boundAt(event->position().x());
  if (event->position().x() >= box.left()) mouseMoveEvent(event);
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
  if (plot_.series.empty() || area_.box.isEmpty()) return;
  const double place = event->position().x();
  if (!event->buttons().testFlag(Qt::LeftButton)) {
    if (hasMouseTracking()) setCursor(boundAt(place) ? Qt::SplitHCursor : Qt::PointingHandCursor);
    return;
  }
  const double value = area_.x.valueAt(std::clamp(place, area_.box.left(), area_.box.right()));
  if (!dragged_ || !bounds_) return emit clicked(value);
  Bounds bounds = *bounds_;
  if (dragged_ == &Bounds::low) {
    bounds.low = place <= area_.box.left() ? -HUGE_VAL : std::min(value, bounds.high);
  } else {
    bounds.high = place >= area_.box.right() ? HUGE_VAL : std::max(value, bounds.low);
  }
  emit boundsDragged(bounds);
}

void PlotView::wheelEvent(QWheelEvent* event) {
  constexpr double kLeastPoints = 8;
  if (!isZoomable_ || plot_.series.empty() || plot_.series.front().x.size() < 2) return event->ignore();
  const std::vector<double>& xs = plot_.series.front().x;
  const double all = xs.back() - xs.front();
  const Bounds now = zoom_.value_or(Bounds{xs.front(), xs.back()});
  const double span = std::max((now.high - now.low) * std::pow(0.7, event->angleDelta().y() / 120.0),
                               kLeastPoints * all / static_cast<double>(xs.size()));
  if (span >= all) return showAll();
  // The value under the mouse stays there.
  const double share = std::clamp((event->position().x() - area_.box.left()) / area_.box.width(), 0.0, 1.0);
  const double low = std::clamp(std::lerp(now.low, now.high, share) - share * span, xs.front(), xs.back() - span);
  zoom_ = {low, low + span};
  refresh();
}

void PlotView::paintBounds(QPainter& painter, Bounds bounds) const {
  const QRectF& box = area_.box;
  const double low = placeOfBound(bounds.low);
  const double high = placeOfBound(bounds.high);
  QColor veil = palette().window().color();
  veil.setAlpha(110);
  painter.fillRect(QRectF(box.topLeft(), QPointF(low, box.bottom())), veil);
  painter.fillRect(QRectF(QPointF(high, box.top()), box.bottomRight()), veil);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(palette().base(), 1));
  painter.setBrush(palette().placeholderText());
  for (const double place : {low, high})
    painter.drawRoundedRect(QRectF(place - 3.5, box.center().y() - 11, 7, 22), 3, 3);
}

}  // namespace framepeak
