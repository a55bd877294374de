#include "ui/figures/plot_painter.h"

#include <QPainter>
#include <QPalette>

#include <algorithm>
#include <cmath>

#include "ui/figures/lettering.h"
#include "ui/figures/plot_data.h"

namespace framepeak {
namespace {

using lettering::elided;
using lettering::lineHeight;
using lettering::widthOf;
using lettering::write;

constexpr double kTick = 3;
constexpr double kGap = 3;

double widest(const QFont& font, const QStringList& texts) {
  double width = 0;
  for (const QString& text : texts) width = std::max(width, widthOf(font, text));
  return width;
}

QStringList textsOf(const std::vector<PlotScale::Tick>& ticks) {
  QStringList texts;
  for (const PlotScale::Tick& tick : ticks) texts << tick.text;
  return texts;
}

/// Paints in rows from `start` on, and returns the bottom of the last. With no legend that is the start.
double paintLegend(QPainter& painter, QPointF start, double right, const Plot& plot, const PlotTheme& theme) {
  // The entry after the last series is that of the ticks.
  QStringList names;
  for (const PlotSeries& series : plot.series) names << series.name;
  names << (plot.markers.empty() ? QString() : plot.tickName);
  if (!plot.hasLegend || names.size() - names.count(QString()) < 2) return start.y();
  constexpr double kKeyWidth = 16;
  const double line = lineHeight(painter.font());
  QPointF at = start;
  for (int i = 0; i < names.size(); ++i) {
    if (names[i].isEmpty()) continue;
    const QString name = elided(painter.font(), names[i], right - start.x() - kKeyWidth - kGap);
    const double width = kKeyWidth + kGap + widthOf(painter.font(), name);
    if (at.x() > start.x() && at.x() + width > right) at = {start.x(), at.y() + line};
    paintPlotKey(painter, {at, QSizeF(kKeyWidth, line)}, plot, i, theme);
    painter.setPen(theme.ink);
    write(painter, at + QPointF(kKeyWidth + kGap, 0), Qt::AlignLeft | Qt::AlignTop, name);
    at.rx() += width + 3 * kGap;
  }
  return at.y() + line;
}

/// Paints the title and the legend, and returns their bottom.
double paintHead(QPainter& painter, const QRectF& bounds, const Plot& plot, const PlotTheme& theme) {
  const QFont font = painter.font();
  painter.setPen(theme.ink);
  if (theme.isCompact) {
    PlotAxis x = plot.x;
    x.title = x.title.toLower();
    const QString names =
        elided(font, plot.isNamedByX ? x.label() : Text::tr("%1 by %2").arg(plot.y.label(), x.label()), bounds.width());
    write(painter, bounds.topLeft(), Qt::AlignLeft | Qt::AlignTop, names);
    const QPointF beside = bounds.topLeft() + QPointF(widthOf(font, names) + 5 * kGap, 0);
    return std::max(bounds.top() + lineHeight(font), paintLegend(painter, beside, bounds.right(), plot, theme));
  }
  painter.setFont(lettering::bold(font));
  const QStringList title = lettering::wrapped(painter.font(), plot.title, bounds.width());
  lettering::writeLines(painter, bounds.topLeft(), title);
  painter.setFont(font);
  const double below = bounds.top() + static_cast<double>(title.size()) * (lineHeight(font) + 1);
  return paintLegend(painter, {bounds.left(), below}, bounds.right(), plot, theme);
}

void paintXAxis(QPainter& painter, const PlotArea& area, const QRectF& bounds, const Plot& plot,
                const PlotTheme& theme) {
  const QRectF& box = area.box;
  const double line = lineHeight(painter.font());
  const double gap = widest(painter.font(), textsOf(area.x.ticks(3 * line))) + 1.5 * line;
  for (const auto& [value, text] : area.x.ticks(gap)) {
    const double at = area.x.placeOf(value);
    painter.setPen(QPen(theme.grid, 0.6));
    painter.drawLine(QLineF(at, box.top(), at, box.bottom()));
    painter.setPen(QPen(theme.faintInk, 0.8));
    painter.drawLine(QLineF(at, box.bottom(), at, box.bottom() + kTick));
    const double furthest = bounds.right() - widthOf(painter.font(), text) / 2;
    write(painter, {std::min(at, furthest), box.bottom() + kTick}, Qt::AlignTop, text);
  }
  if (theme.isCompact) return;
  painter.setPen(theme.ink);
  write(painter, {box.center().x(), bounds.bottom()}, Qt::AlignBottom,
        elided(painter.font(), plot.x.label(), box.width()));
}

void paintYAxis(QPainter& painter, const PlotArea& area, const std::vector<PlotScale::Tick>& ticks,
                const PlotTheme& theme) {
  const QRectF& box = area.box;
  for (const auto& [value, text] : ticks) {
    const double at = area.y.placeOf(value);
    painter.setPen(QPen(theme.grid, 0.6));
    painter.drawLine(QLineF(box.left(), at, box.right(), at));
    painter.setPen(QPen(theme.faintInk, 0.8));
    painter.drawLine(QLineF(box.left() - kTick, at, box.left(), at));
    write(painter, {box.left() - kTick - kGap, at}, Qt::AlignRight, text);
  }
}

void paintYTitle(QPainter& painter, const QRectF& bounds, const QRectF& box, const QString& title) {
  painter.save();
  painter.translate(bounds.left(), box.center().y());
  painter.rotate(-90);
  write(painter, {0, 0}, Qt::AlignTop, elided(painter.font(), title, bounds.height()));
  painter.restore();
}

void paintRowNames(QPainter& painter, const QRectF& box, const QStringList& rows, double width) {
  const double pitch = box.height() / static_cast<double>(rows.size());
  for (int i = 0; i < rows.size(); ++i) {
    write(painter, {box.left() - kTick - kGap, box.top() + (i + 0.5) * pitch}, Qt::AlignRight,
          elided(painter.font(), rows[i], width));
  }
}

double roomForBarLabels(const QFont& font, const Plot& plot) {
  double room = 0;
  for (const PlotSeries& series : plot.series) {
    if (series.style == PlotSeries::Style::Bars) room = std::max(room, widest(font, series.labels));
  }
  return room;
}

}  // namespace

PlotTheme PlotTheme::paper() {
  return {Qt::black, 0x303030, 0xe4e4e4, Qt::white, {0x0072b2, 0xd55e00, 0x009e73, 0xe69f00, 0xcc79a7, 0x777777}};
}

PlotTheme PlotTheme::of(const QPalette& palette) {
  PlotTheme theme = paper();
  theme.ink = palette.windowText().color();
  theme.faintInk = palette.placeholderText().color();
  theme.ground = palette.base().color();
  theme.grid = theme.ink;
  theme.grid.setAlpha(34);
  if (theme.ground.lightness() < 128) theme.colours = {0x56b4e9, 0xf07f33, 0x1fc293, 0xf0c142, 0xdd8fba, 0xa0a0a0};
  return theme;
}

QColor PlotTheme::colourOf(const Plot& plot, std::size_t series) const {
  return colours[static_cast<std::size_t>(plot.series[series].colour.value_or(series)) % colours.size()];
}

PlotArea paintPlot(QPainter& painter, const QRectF& bounds, const Plot& plot, const PlotTheme& theme) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  const QFont font = painter.font();
  const double line = lineHeight(font);
  const bool hasRows = !plot.rows.isEmpty();
  const bool hasYTitle = !hasRows && !theme.isCompact && !plot.y.label().isEmpty();

  PlotArea area{bounds, PlotScale(plot, Qt::Horizontal), PlotScale(plot, Qt::Vertical)};
  QRectF& box = area.box;
  box.setTop(paintHead(painter, bounds.adjusted(0, 0, -theme.roomInHead, 0), plot, theme) +
             (theme.isCompact ? kGap : line / 2));
  box.setBottom(std::max(box.top() + 1, bounds.bottom() - kTick - (theme.isCompact ? line : 2 * line + 1)));
  area.y.layOut(box.bottom(), box.top());
  const auto yTicks = area.y.ticks(1.8 * line);
  double names = std::min(widest(font, hasRows ? plot.rows : textsOf(yTicks)), bounds.width() * 0.45);
  if (theme.isCompact) names = std::max(names, widthOf(font, "00000"));  // Strips above each other then line up.
  box.setLeft(bounds.left() + (hasYTitle ? line + kGap : 0) + names + kGap + kTick);
  box.setRight(std::max(box.left() + 1, bounds.right() - kGap));
  area.x.layOut(box.left(), box.right() - std::min(roomForBarLabels(font, plot), box.width() / 2));

  painter.fillRect(box, theme.ground);
  paintXAxis(painter, area, bounds, plot, theme);
  painter.setPen(theme.ink);
  if (hasYTitle) paintYTitle(painter, bounds, box, plot.y.label());
  if (hasRows) {
    paintRowNames(painter, box, plot.rows, names);
  } else {
    paintYAxis(painter, area, yTicks, theme);
  }
  painter.setPen(QPen(theme.faintInk, 0.8));
  painter.drawPolyline(QPolygonF({box.topLeft(), box.bottomLeft(), box.bottomRight()}));
  paintPlotData(painter, area, plot, theme);
  painter.restore();
  return area;
}

Drawing drawingOf(const Plot& plot) {
  constexpr double kMargin = 6;
  const QFont font = lettering::paperFont();
  const double line = lineHeight(font);
  const bool isWide = widest(font, plot.rows) + roomForBarLabels(font, plot) > Drawing::kColumnWidth / 2;
  const double width = Drawing::kColumnWidth * (isWide ? 2 : 1) - 2 * kMargin;
  const double height = plot.rows.isEmpty() ? 220 : std::ceil(line * (6 + 1.5 * static_cast<double>(plot.rows.size())));
  const QStringList caption = lettering::wrapped(font, plot.caption, width);
  const double captionHeight = caption.isEmpty() ? 0 : kMargin + static_cast<double>(caption.size()) * line;

  QJsonObject record = plot.record;
  record["version"] = FRAMEPEAK_VERSION;
  const auto paint = [=](QPainter& painter, double /*detail*/) {
    const PlotTheme theme = PlotTheme::paper();
    paintPlot(painter, {kMargin, kMargin, width, height}, plot, theme);
    painter.setPen(theme.faintInk);
    lettering::writeLines(painter, {kMargin, 2 * kMargin + height}, caption);
  };
  return {{width + 2 * kMargin, height + captionHeight + 2 * kMargin}, paint, plot.title, record};
}

}  // namespace framepeak
