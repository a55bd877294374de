#include "ui/figures/plot_data.h"

#include <QPainter>
#include <QSet>

#include <algorithm>
#include <cmath>
#include <span>

#include "ui/figures/lettering.h"

namespace framepeak {
namespace {

using Style = PlotSeries::Style;
using lettering::write;

constexpr double kFinest = 0.5;  ///< Points that are closer on the canvas cannot be told apart.

QPen linePen(const QColor& colour, Style style) {
  return {colour, 1.3, style == Style::Dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin};
}

/// Shapes tell series apart where a print has no colours.
void paintSymbol(QPainter& painter, QPointF at, double radius, std::size_t series) {
  const std::size_t shape = (series + series / 6) % 3;  // When the six colours repeat, the shapes move on.
  if (shape == 0) return painter.drawEllipse(at, radius, radius);
  const double r = radius * (shape == 1 ? 0.9 : 1.25);
  const QPolygonF square({{-r, -r}, {r, -r}, {r, r}, {-r, r}});
  const QPolygonF triangle({{0, -r}, {r, r * 0.75}, {-r, r * 0.75}});
  painter.drawPolygon((shape == 1 ? square : triangle).translated(at));
}

void paintTick(QPainter& painter, QPointF top, const PlotTheme& theme) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.colours[1]);
  painter.drawPolygon(QPolygonF({{-3, 0}, {3, 0}, {0, 6}}).translated(top));
}

/// Keeps the two extremes of each narrow column, so that a spike of one frame among millions still shows.
QPolygonF thinned(const QPolygonF& line) {
  QPolygonF kept;
  for (auto first = line.begin(); first != line.end();) {
    const auto end =
        std::find_if(first, line.end(), [&](QPointF at) { return std::abs(at.x() - first->x()) > kFinest; });
    const auto [top, bottom] = std::minmax_element(first, end, [](QPointF a, QPointF b) { return a.y() < b.y(); });
    kept << *std::min(top, bottom);
    if (top != bottom) kept << *std::max(top, bottom);
    first = end;
  }
  return kept;
}

class DataPainter {
 public:
  DataPainter(QPainter& painter, const PlotArea& area, const Plot& plot, const PlotTheme& theme)
      : painter_(painter), area_(area), box_(area.box), plot_(plot), theme_(theme), stacks_(plot.rows.size()) {}

  void paintSeries(std::size_t index) {
    const PlotSeries& series = plot_.series[index];
    const QColor colour = theme_.colourOf(plot_, index);
    if (series.style == Style::Bars) return paintBars(series, colour, index);
    if (series.style == Style::Histogram) return paintHistogram(series, colour);
    if (series.style != Style::Points) paintLine(series, colour);
    if (series.style == Style::Points || series.style == Style::LineAndPoints) paintPoints(series, colour, index);
    paintSpreadAndLabels(series, colour);
  }

  void paintMarker(const PlotMarker& marker) {
    const QPointF at = placeOf(marker.x, marker.y);
    painter_.setPen(QPen(theme_.ink, 0.8, marker.kind == PlotMarker::Kind::Span ? Qt::SolidLine : Qt::DashLine));
    if (marker.kind == PlotMarker::Kind::AtY) {
      if (!area_.y.contains(marker.y)) return;
      painter_.drawLine(QLineF(box_.left(), at.y(), box_.right(), at.y()));
      const bool hasRoomAbove = at.y() - box_.top() > lettering::lineHeight(painter_.font());
      writeBeside({box_.right(), at.y()}, hasRoomAbove ? Qt::AlignBottom : Qt::AlignTop, marker.label);
    } else if (marker.kind == PlotMarker::Kind::Span) {
      const QPointF end = placeOf(marker.xEnd, marker.y);
      paintWhisker({at, end}, {0, 3});
      writeBeside(end, Qt::AlignVCenter, marker.label, at.x());
    } else if (!area_.x.contains(marker.x)) {
      return;
    } else if (marker.kind == PlotMarker::Kind::AtX) {
      painter_.drawLine(QLineF(at.x(), box_.top(), at.x(), box_.bottom()));
      writeBeside({at.x(), box_.top()}, Qt::AlignTop, marker.label);
    } else if (std::abs(at.x() - lastTick_) >= 2 * kFinest) {
      lastTick_ = at.x();
      paintTick(painter_, {at.x(), box_.top()}, theme_);
    }
  }

 private:
  /// What lies beyond an axis is held at its end.
  [[nodiscard]] QPointF placeOf(double x, double y) const {
    return {std::clamp(area_.x.placeOf(x), box_.left(), box_.right()),
            std::clamp(area_.y.placeOf(y), box_.top(), box_.bottom())};
  }
  [[nodiscard]] bool isInside(const PlotSeries& series, std::size_t i) const {
    return i < series.x.size() && area_.x.contains(series.x[i]) && area_.y.contains(series.y[i]);
  }

  /// To the right of `at` if there is room, else to the left of `leftEdge`.
  void writeBeside(QPointF at, Qt::Alignment level, const QString& text, std::optional<double> leftEdge = {}) {
    if (text.isEmpty()) return;
    constexpr double kGap = 5;
    painter_.setPen(theme_.ink);
    if (at.x() + kGap + lettering::widthOf(painter_.font(), text) <= box_.right()) {
      return write(painter_, at + QPointF(kGap, 0), Qt::AlignLeft | level, text);
    }
    write(painter_, {leftEdge.value_or(at.x()) - kGap, at.y()}, Qt::AlignRight | level, text);
  }

  void paintWhisker(const QLineF& line, QPointF cap) {
    painter_.drawLines(QList<QLineF>{line, {line.p1() - cap, line.p1() + cap}, {line.p2() - cap, line.p2() + cap}});
  }

  void paintLine(const PlotSeries& series, const QColor& colour) {
    QPolygonF line;
    const auto finish = [&] {
      line = thinned(line);
      QPen pen = linePen(colour, series.style);
      const bool isDense = static_cast<double>(line.size()) > box_.width() / 2;
      if (isDense) pen.setWidthF(0.8);
      painter_.setPen(pen);
      if (line.size() == 1) painter_.fillRect(QRectF(line.front() - QPointF(1, 1), QSizeF(2, 2)), colour);
      // Smoothing a line takes time with the square of its crossings, so a dense one goes in pieces.
      const qsizetype piece = isDense && series.style != Style::Dashed ? 16 : line.size();
      for (qsizetype i = 0; i + 1 < line.size(); i += piece) painter_.drawPolyline(QPolygonF(line.mid(i, piece + 1)));
      line.clear();
    };
    for (std::size_t i = 0; i < std::min(series.x.size(), series.y.size()); ++i) {
      if (area_.x.contains(series.x[i]) && area_.y.canShow(series.y[i])) {
        line << placeOf(series.x[i], series.y[i]);
      } else if (!line.isEmpty()) {
        finish();
      }
    }
    finish();
  }

  void paintPoints(const PlotSeries& series, const QColor& colour, std::size_t index) {
    const double room = box_.width() / static_cast<double>(std::max<std::size_t>(1, series.y.size()));
    if (series.style == Style::LineAndPoints && room < 4) return;
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(colour);
    QSet<QPoint> taken;
    for (std::size_t i = 0; i < series.y.size(); ++i) {
      if (!isInside(series, i)) continue;
      const QPointF at = placeOf(series.x[i], series.y[i]);
      if (taken.contains(at.toPoint())) continue;
      taken.insert(at.toPoint());
      paintSymbol(painter_, at, std::clamp(room / 3, 1.4, 2.8), index);
    }
  }

  void paintSpreadAndLabels(const PlotSeries& series, const QColor& colour) {
    painter_.setPen(QPen(colour, 0.8));
    for (std::size_t i = 0; i < std::min({series.y.size(), series.low.size(), series.high.size()}); ++i) {
      if (!isInside(series, i) || !std::isfinite(series.high[i] - series.low[i])) continue;
      paintWhisker({placeOf(series.x[i], series.low[i]), placeOf(series.x[i], series.high[i])}, {2, 0});
    }
    for (int i = 0; i < std::min<qsizetype>(std::ssize(series.y), series.labels.size()); ++i) {
      if (isInside(series, i)) writeBeside(placeOf(series.x[i], series.y[i]), Qt::AlignVCenter, series.labels[i]);
    }
  }

  void paintHistogram(const PlotSeries& series, QColor colour) {
    if (plot_.series.size() > 1) colour.setAlphaF(0.6F);
    for (std::size_t i = 0; i < series.y.size() && i + 1 < series.x.size(); ++i) {
      if (!area_.y.canShow(series.y[i])) continue;
      const QRectF bar = QRectF(placeOf(series.x[i], series.y[i]), placeOf(series.x[i + 1], 0)).normalized();
      const double gap = bar.width() > 3 ? 0.3 : 0;
      if (!bar.isEmpty()) painter_.fillRect(bar.adjusted(gap, 0, -gap, 0), colour);
    }
  }

  void paintBars(const PlotSeries& series, const QColor& colour, std::size_t index) {
    const double pitch = box_.height() / static_cast<double>(std::max<qsizetype>(1, plot_.rows.size()));
    for (std::size_t row = 0; row < std::min(series.x.size(), stacks_.size()); ++row) {
      if (!std::isfinite(series.x[row])) continue;
      // Only the series that have a value in a row share its height.
      const auto isInRow = [&](const PlotSeries& each) { return row < each.x.size() && std::isfinite(each.x[row]); };
      const auto among = [&](std::size_t first) {
        return static_cast<double>(std::ranges::count_if(std::span(plot_.series).first(first), isInRow));
      };
      const double lanes = plot_.isStacked ? 1 : among(plot_.series.size());
      const double height = std::min(pitch * 0.72 / lanes, 26.0);
      const double middle = box_.top() + (static_cast<double>(row) + 0.5) * pitch +
                            (plot_.isStacked ? 0 : among(index) - (lanes - 1) / 2) * height;
      const auto at = [&](double value) { return QPointF(placeOf(value, 0).x(), middle); };
      const double start = plot_.isStacked ? stacks_[row] : 0;
      stacks_[row] = start + series.x[row];
      QPointF end = at(stacks_[row]);
      painter_.fillRect(QRectF(at(start) - QPointF(0, height / 2), end + QPointF(0, height / 2)).normalized(), colour);
      if (row < std::min(series.low.size(), series.high.size()) && series.high[row] > series.low[row]) {
        painter_.setPen(QPen(theme_.ink, 0.8));
        paintWhisker({at(series.low[row]), at(series.high[row])}, {0, height / 4});
        end.setX(std::max(end.x(), at(series.high[row]).x()));
      }
      const QString label = series.labels.value(static_cast<qsizetype>(row));
      painter_.setPen(theme_.ink);
      if (!label.isEmpty()) write(painter_, end + QPointF(4, 0), Qt::AlignLeft, label);
    }
  }

  QPainter& painter_;
  const PlotArea& area_;
  QRectF box_;
  const Plot& plot_;
  const PlotTheme& theme_;
  std::vector<double> stacks_;
  double lastTick_ = -1;
};

}  // namespace

void paintPlotData(QPainter& painter, const PlotArea& area, const Plot& plot, const PlotTheme& theme) {
  DataPainter data(painter, area, plot, theme);
  for (std::size_t i = 0; i < plot.series.size(); ++i) data.paintSeries(i);
  for (const PlotMarker& marker : plot.markers) data.paintMarker(marker);
}

void paintPlotKey(QPainter& painter, const QRectF& box, const Plot& plot, std::size_t series, const PlotTheme& theme) {
  if (series == plot.series.size()) return paintTick(painter, {box.right() - 4, box.center().y() - 3}, theme);
  const Style style = plot.series[series].style;
  const QColor colour = theme.colourOf(plot, series);
  const QPointF middle = box.center();
  if (style == Style::Bars || style == Style::Histogram) {
    return painter.fillRect(QRectF(box.right() - 10, middle.y() - 4, 10, 8), colour);
  }
  painter.setPen(linePen(colour, style));
  if (style != Style::Points) painter.drawLine(QLineF(box.left(), middle.y(), box.right(), middle.y()));
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  if (style == Style::Points || style == Style::LineAndPoints) paintSymbol(painter, middle, 2.8, series);
}

}  // namespace framepeak
