#include "ui/figures/pane_legend.h"

#include <QPainter>

#include "core/base/text.h"
#include "ui/figures/lettering.h"

namespace framepeak {
namespace {

using lettering::lineHeight;
using lettering::number;
using lettering::widthOf;
using lettering::write;

constexpr double kColourBar = 7;
constexpr double kTick = 2.5;
constexpr double kScaleBar = 3;

struct ScaleBar {
  double length;
  QString text;

  /// From a ninth to about a quarter of `width`.
  ScaleBar(double width, double scale, const PixelSize& pixel) {
    const double unit = pixel.widthNm.value_or(1);
    double round = lettering::roundStep(width / 9 / scale * unit);
    if (!pixel.widthNm && scale < width / 2) round = std::max(round, 1.0);
    length = round / unit * scale;
    text = pixel.widthNm ? lengthText(round)
           : round == 1  ? Text::tr("1 pixel")
                         : Text::tr("%1 pixels").arg(number(round));
  }
};

void paintGradient(QPainter& painter, const QRectF& bar, const PaneColours& colours, const QColor& edge) {
  painter.drawImage(bar,
                    QImage(reinterpret_cast<const uchar*>(colours.map.data()), 256, 1, QImage::Format_RGB32).copy());
  painter.setPen(QPen(edge, 0.6));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(bar);
}

void paintColourLine(QPainter& painter, const QRectF& area, const PanePicture& picture, const Inks& inks) {
  const ValueRange range = picture.colours().range;
  const QString low = number(range.low, 3);
  const QString high = number(range.high, 3) + (picture.kind() == PaneKind::Sum ? QString() : Text::tr(" ADU"));
  const auto roomFor = [&](const QString& text, const char* usual) {
    return std::max(widthOf(painter.font(), text), widthOf(painter.font(), usual)) + 8;
  };
  QRectF bar(area.left(), area.center().y() - kColourBar / 2, area.width(), kColourBar);
  bar.adjust(roomFor(low, "-0000"), 0, -roomFor(high, "0000 ADU"), 0);
  paintGradient(painter, bar, picture.colours(), inks.faint);
  write(painter, {bar.left() - 6, bar.center().y()}, Qt::AlignRight, low);
  write(painter, {bar.right() + 6, bar.center().y()}, Qt::AlignLeft, high);
}

}  // namespace

QString lengthText(double nanometres) {
  if (nanometres >= 1e6) return Text::tr("%1 mm").arg(number(nanometres / 1e6, 3));
  if (nanometres >= 1e3) return Text::tr("%1 µm").arg(number(nanometres / 1e3, 3));
  return Text::tr("%1 nm").arg(number(nanometres, 3));
}

void paintPaneHeading(QPainter& painter, const QRectF& area, const PanePicture& picture, const Inks& inks) {
  const QFont plain = painter.font();
  painter.setFont(lettering::bold(plain));
  painter.setPen(inks.strong);
  write(painter, {area.left(), area.center().y()}, Qt::AlignLeft, picture.title());
  const double used = widthOf(painter.font(), picture.title()) + 8;
  painter.setFont(plain);
  painter.setPen(inks.faint);
  write(painter, {area.left() + used, area.center().y()}, Qt::AlignLeft,
        lettering::elided(plain, picture.subtitle(), area.width() - used));
}

double colourBarHeight(const QFont& font) {
  return kColourBar + kTick + 2 * lineHeight(font);
}

void paintColourBar(QPainter& painter, const QRectF& area, const PanePicture& picture, const Inks& inks) {
  const QFont font = painter.font();
  if (area.height() < colourBarHeight(font)) return paintColourLine(painter, area, picture, inks);
  const QRectF bar(area.topLeft(), QSizeF(area.width(), kColourBar));
  paintGradient(painter, bar, picture.colours(), inks.faint);

  const auto [low, high] = picture.colours().range;
  const double gap = std::max(widthOf(font, number(low, 3)), widthOf(font, number(high, 3))) + 1.5 * lineHeight(font);
  double step = lettering::roundStep((high - low) / std::clamp(bar.width() / gap, 2.5, 7.0));
  if (picture.kind() == PaneKind::Sum && low > 0) step = std::max(step, 1.0);  // Counts are whole, unlike a density.
  const int digits = std::clamp(static_cast<int>(std::log10(std::max(-low, high) / step)) + 2, 3, 9);
  for (const double value : lettering::multiples(step, low, high)) {
    const double at = bar.left() + (value - low) / (high - low) * bar.width();
    painter.drawLine(QLineF(at, bar.bottom(), at, bar.bottom() + kTick));
    const QString text = number(value, digits);
    const double half = widthOf(font, text) / 2;
    write(painter, {std::min(std::max(at, bar.left() + half), bar.right() - half), bar.bottom() + kTick}, Qt::AlignTop,
          text);
  }
  painter.setPen(inks.strong);
  write(painter, {bar.center().x(), area.bottom()}, Qt::AlignBottom, picture.quantity());
}

QSizeF roomForScaleBar(const QFont& font) {
  return QSizeF(9, 6) * lineHeight(font);
}

void paintScaleBar(QPainter& painter, const QRectF& picture, double scale, const PixelSize& pixel,
                   ColourScheme colours) {
  constexpr double kPad = 3;
  const ScaleBar bar(picture.width(), scale, pixel);
  const bool isDark = colours == ColourScheme::Dark;
  QRectF plate(0, 0, std::max(bar.length, widthOf(painter.font(), bar.text)) + 2 * kPad,
               lineHeight(painter.font()) + kScaleBar + 2 * kPad);
  plate.moveBottomLeft(picture.bottomLeft() + QPointF(kPad, -kPad));
  painter.fillRect(plate, isDark ? QColor(0, 0, 0, 150) : QColor(255, 255, 255, 190));
  const QColor ink = isDark ? Qt::white : Qt::black;
  painter.fillRect(
      QRectF(plate.center().x() - bar.length / 2, plate.bottom() - kPad - kScaleBar, bar.length, kScaleBar), ink);
  painter.setPen(ink);
  write(painter, {plate.center().x(), plate.top() + 1}, Qt::AlignTop, bar.text);
}

void paintScaleBarBeside(QPainter& painter, const QRectF& line, double scale, const PixelSize& pixel) {
  const ScaleBar bar(line.width(), scale, pixel);
  painter.fillRect(QRectF(line.left(), line.center().y() - kScaleBar / 2, bar.length, kScaleBar), Qt::black);
  painter.setPen(Qt::black);
  write(painter, {line.left() + bar.length + 5, line.center().y()}, Qt::AlignLeft, bar.text);
}

}  // namespace framepeak
