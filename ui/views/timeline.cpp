#include "ui/views/timeline.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

#include "ui/look.h"
#include "ui/session/session.h"

namespace framepeak {

Timeline::Timeline(Session& session) : session_(session) {
  look::describe(this, tr("Timeline"),
                 tr("For each frame: its maxima, the RMS of its difference, and a clicked pixel with its events. Click "
                    "to go there"));
  setMinimumSize(300, 6 * fontMetrics().height());
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  setCursor(Qt::PointingHandCursor);
  connect(&session_.wholeRun, &WholeRun::changed, this, &Timeline::redraw);
  connect(&session_.tracer, &Tracer::changed, this, &Timeline::redraw);
  connect(&session_.analysis, &Analysis::frameChanged, this, qOverload<>(&QWidget::update));
}

void Timeline::redraw() {
  plots_ = {};
  update();
}

void Timeline::resizeEvent(QResizeEvent* /*event*/) {
  redraw();
}

void Timeline::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) redraw();
}

int Timeline::laneCount() const {
  return session_.tracer.pixel() ? 3 : 2;
}

QRect Timeline::plotArea() const {
  const int digit = fontMetrics().horizontalAdvance('0');
  return rect().adjusted(14 * digit, 0, -6 * digit, -fontMetrics().height());
}

QRect Timeline::lane(int index) const {
  const QRect area = plotArea();
  const int pitch = area.height() / laneCount();
  return {area.left(), area.top() + index * pitch, area.width(), pitch - 3};
}

double Timeline::positionOf(int frame) const {
  const QRect area = plotArea();
  return area.left() + (frame + 0.5) * area.width() / std::max(1, session_.analysis.resultFrames());
}

void Timeline::mousePressEvent(QMouseEvent* event) {
  if (event->position().x() >= plotArea().left()) mouseMoveEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
  const double share = (event->position().x() - plotArea().left()) / plotArea().width();
  session_.analysis.setFrame(static_cast<int>(std::clamp(share, 0.0, 1.0) * session_.analysis.resultFrames()));
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
  if (plots_.isNull() || plots_.devicePixelRatio() != devicePixelRatioF()) {
    plots_ = QPixmap(size() * devicePixelRatioF());
    plots_.setDevicePixelRatio(devicePixelRatioF());
    plots_.fill(palette().window().color());
    QPainter painter(&plots_);
    painter.setFont(look::scaled(font(), 0.85));
    paintPlots(painter);
    paintAxis(painter);
  }
  QPainter painter(this);
  painter.drawPixmap(0, 0, plots_);
  paintCaptions(painter);
  painter.fillRect(QRectF(positionOf(session_.analysis.frame()) - 0.75, 0, 1.5, plotArea().height()),
                   palette().windowText());
}

void Timeline::paintPlots(QPainter& painter) const {
  for (int i = 0; i < laneCount(); ++i) painter.fillRect(lane(i), palette().base());
  if (const auto& view = session_.wholeRun.view()) {
    paintSeries(painter, 0, view->overview.counts(), look::kGreen, true);
    paintSeries(painter, 1, view->overview.rms(), look::kBlue, false);
  }
  if (const auto& view = session_.tracer.view()) {
    paintSeries(painter, 2, view->trace.brightness, look::kPink, false);
    painter.setPen(Qt::NoPen);
    painter.setBrush(look::kOrange);
    const double top = lane(2).top();
    double last = -1;
    for (const int frame : view->trace.events) {
      const double at = positionOf(frame);
      if (at - last < 1) continue;
      painter.drawPolygon(QPolygonF({{at - 3.5, top}, {at + 3.5, top}, {at, top + 7}}));
      last = at;
    }
  }
}

template <class Value>
void Timeline::paintSeries(QPainter& painter, int index, const std::vector<Value>& values, const QColor& colour,
                           bool fromZero) const {
  // Each column of the screen keeps the extremes of its frames, so that a spike of one frame always shows.
  struct Column {
    int frame;
    double low, high;
  };
  const QRect box = lane(index);
  const std::int64_t frames = std::max(1, session_.analysis.resultFrames());
  const std::int64_t slices = std::min<std::int64_t>(frames, box.width());
  const auto known = std::min(frames, static_cast<std::int64_t>(values.size()));
  std::vector<Column> columns;
  double low = fromZero ? 0 : INFINITY;
  double high = -INFINITY;
  for (std::int64_t slice = 0; slice < slices; ++slice) {
    Column column{static_cast<int>(frames * slice / slices), INFINITY, -INFINITY};
    for (std::int64_t frame = column.frame; frame < std::min(known, frames * (slice + 1) / slices); ++frame) {
      const double value = values[frame];
      if (std::isfinite(value)) column = {column.frame, std::min(column.low, value), std::max(column.high, value)};
    }
    if (column.low > column.high) continue;
    columns.push_back(column);
    low = std::min(low, column.low);
    high = std::max(high, column.high);
  }
  if (columns.empty()) return;

  const auto heightOf = [&](double value) {
    return box.bottom() - 1 - (high > low ? (value - low) / (high - low) : 0) * (box.height() - 5);
  };
  const bool dense = slices == box.width();
  QPolygonF line;
  const Column* before = &columns.front();
  for (const Column& column : columns) {
    const double at = positionOf(column.frame);
    if (dense) {
      // Upright strokes that touch their neighbours look like a line, and cost a fraction of one.
      const double top = heightOf(std::max(column.high, before->low));
      painter.fillRect(QRectF(at, top - 0.5, 1, heightOf(std::min(column.low, before->high)) - top + 1), colour);
    } else {
      line << QPointF(at, heightOf(column.high));
    }
    before = &column;
  }
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(colour, 0));
  painter.drawPolyline(line);
  if (box.width() > 6 * frames) {
    painter.setBrush(colour);
    for (const QPointF& point : line) painter.drawEllipse(point, 1.6, 1.6);
  }
  painter.setRenderHint(QPainter::Antialiasing, false);

  painter.setPen(palette().placeholderText().color());
  const QRect scale(box.right() + 5, box.top(), width() - box.right(), box.height());
  painter.drawText(scale, Qt::AlignTop, look::value(high, 3));
  if (high > low) painter.drawText(scale, Qt::AlignBottom, look::value(low, 3));
}

void Timeline::paintAxis(QPainter& painter) const {
  constexpr int kLabelWidth = 70;
  const QRect area = plotArea();
  const double least =
      std::max(1.0, static_cast<double>(session_.analysis.resultFrames()) * kLabelWidth / area.width());
  const int step = qRound(look::roundStep(least));
  painter.setPen(palette().placeholderText().color());
  for (int number = step; number <= session_.analysis.resultFrames(); number += step) {
    const double at = positionOf(number - 1);
    painter.drawText(QRectF(at - kLabelWidth / 2.0, area.bottom() - 1, kLabelWidth, height() - area.bottom()),
                     Qt::AlignCenter, QString::number(number));
  }
}

/// Names each lane, with its value in the present frame.
void Timeline::paintCaptions(QPainter& painter) const {
  const auto valueIn = [frame = static_cast<std::size_t>(session_.analysis.frame())](const auto& values) {
    return frame < values.size() ? look::value(values[frame]) : QString();
  };
  const auto caption = [&](int index, const QString& name, const QString& value) {
    const QRect box(0, lane(index).top(), lane(index).left() - 8, lane(index).height());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(box, Qt::AlignVCenter, name);
    painter.setPen(palette().windowText().color());
    painter.drawText(box, Qt::AlignRight | Qt::AlignVCenter, value);
  };
  const auto& view = session_.wholeRun.view();
  caption(0, tr("Maxima"), view ? valueIn(view->overview.counts()) : QString());
  caption(1, tr("RMS"), view ? valueIn(view->overview.rms()) : QString());
  if (session_.tracer.pixel()) {
    const auto& traced = session_.tracer.view();
    caption(2, tr("Pixel"), traced ? valueIn(traced->trace.brightness) : "…");
  }
}

}  // namespace framepeak
