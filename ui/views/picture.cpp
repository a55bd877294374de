#include "ui/views/picture.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPalette>

#include "ui/look.h"

namespace framepeak {
namespace {

constexpr QRgb kRingColour = 0xff4df0a8;
constexpr double kNumbersFromScale = 34;

QSize sizeOf(const FrameShape& shape) {
  return {shape.width, shape.height};
}

/// In device pixels: large where maxima are few, and no larger than leaves them apart where they are many.
int dotSide(double roomForEach, double ratio) {
  return qRound(std::clamp(std::sqrt(roomForEach) / 3 * ratio, 1.0, 4 * ratio));
}

}  // namespace

Picture::Picture(Kind kind, Scene scene)
    : kind_(kind),
      scene_(std::move(scene)),
      preview_(scene_.frame->preview),
      size_(sizeOf(preview_.original.shape)),
      colouring_(colouring()) {}

QString Picture::title(Kind kind) {
  return QStringList{tr("Original"), tr("Difference"), tr("Maxima"), tr("Maxima")}.at(static_cast<int>(kind));
}

QString Picture::subtitle() const {
  const int frame = preview_.frame + 1;
  const int lag = preview_.report.settings.lag;
  switch (kind_) {
    case Kind::Original:
      return tr("frame %1").arg(frame);
    case Kind::Difference: {
      const QString frames =
          lag == 0 ? tr("frame %1 itself").arg(frame) : tr("frame %1 − %2").arg(frame).arg(frame + lag);
      return preview_.report.settings.mask == Mask() ? frames : tr("%1, under the mask").arg(frames);
    }
    case Kind::Maxima:
      return tr("%1 in frame %2").arg(look::count(preview_.maxima.size()), QString::number(frame));
    case Kind::Summed:
      break;
  }
  return scene_.movie ? tr("%1 summed").arg(look::count(scene_.movie->maxima)) : tr("not summed yet");
}

bool Picture::rendersLike(const Picture& other) const {
  return kind_ == Kind::Summed && other.kind_ == Kind::Summed && scene_.movie == other.scene_.movie &&
         scene_.gain == other.scene_.gain && preview_.report.settings.region == other.preview_.report.settings.region;
}

raster::Colouring Picture::colouring() const {
  // Blue against orange is safe for colour-blind eyes, and a dark centre lets small spots stand out.
  static const auto diverging =
      raster::gradient({0xcdeeff, 0x5db4f2, 0x2a72bd, 0x1c3c66, 0x0e0e10, 0x63360f, 0xb8651a, 0xf2a33c, 0xffeec2});
  static const auto strength = raster::gradient({0x2f8fd0, 0x35c3a0, 0xa5e05a, 0xfff27a});
  static const auto heat = raster::gradient({0x000000, 0x6a1b8a, 0xd03f5f, 0xfb9230, 0xfffbc8});
  static const auto grey = raster::gradient({0x000000, 0xffffff});
  static const auto inverted = raster::gradient({0xffffff, 0x000000});

  const double response = scene_.frame->contrast.response / scene_.gain;
  if (kind_ == Kind::Difference) return {diverging, {-response, response}};
  if (kind_ == Kind::Maxima) return {strength, {0, response}};
  if (kind_ == Kind::Summed) return {heat, {0, (scene_.movie ? scene_.movie->brightCount : 1) / scene_.gain}};

  const MovieInfo& info = scene_.frame->movie->info();
  if (info.palette.size() > 1) {
    return {raster::gradient(info.palette), {0, static_cast<double>(info.palette.size() - 1) / scene_.gain}};
  }
  const Levels levels = scene_.frame->contrast.original;
  return {info.minIsWhite ? inverted : grey, {levels.low, levels.low + (levels.high - levels.low) / scene_.gain}};
}

QImage Picture::render(QSize size, double ratio, const Mapping& mapping) const {
  QImage canvas(size * ratio, QImage::Format_RGB32);
  canvas.fill(kSurround);
  const Mapping fine = mapping.magnified(ratio);
  const QRect pixels = raster::visiblePixels(size, mapping, size_);
  const std::span<const Maximum> maxima = raster::inRows(preview_.maxima, pixels);
  // The canvas area that each maximum has to itself, which limits how large its mark may be.
  const double room =
      size_.width() * mapping.scale * pixels.height() * mapping.scale / std::max<double>(1, maxima.size());

  if (kind_ == Kind::Original) {
    raster::draw(canvas, fine, preview_.original, colouring_);
  } else if (kind_ == Kind::Difference) {
    raster::draw(canvas, fine, preview_.response, size_, colouring_);
  } else if (kind_ == Kind::Summed && scene_.movie) {
    const double roomInSum =
        size_.width() * mapping.scale * size_.height() * mapping.scale / std::max<double>(1, scene_.movie->maxima);
    raster::draw(canvas, fine, scene_.movie->overview.summed(), dotSide(roomInSum / 4, ratio), colouring_);
  } else {
    QPainter(&canvas).fillRect(fine.toCanvas(QRect({0, 0}, size_)), Qt::black);
  }
  if (kind_ == Kind::Maxima) {
    raster::drawDots(canvas, fine, maxima, preview_.value, dotSide(room, ratio), colouring_);
  }

  canvas.setDevicePixelRatio(ratio);
  QPainter painter(&canvas);
  if (scene_.rings && (kind_ == Kind::Original || kind_ == Kind::Difference)) {
    constexpr double kRoomForRing = 120;
    if (room >= kRoomForRing) {
      paintRings(painter, mapping, maxima, ratio);
    } else if (const QString hint = tr("Zoom in to see the rings"); !maxima.empty()) {
      const QRect box = painter.fontMetrics().boundingRect(hint).translated(10, size.height() - 12);
      painter.fillRect(box.adjusted(-5, -2, 5, 2), QColor(0, 0, 0, 190));
      painter.setPen(QColor(kRingColour));
      painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, hint);
    }
  }
  if (mapping.scale >= kNumbersFromScale && kind_ != Kind::Summed) paintNumbers(painter, mapping, pixels);
  paintRegion(painter, mapping);
  painter.end();
  return canvas;
}

void Picture::paintRings(QPainter& painter, const Mapping& mapping, std::span<const Maximum> maxima,
                         double ratio) const {
  // Stamping one ready-made ring is many times faster than stroking each.
  const double radius = std::clamp(mapping.scale * 1.8, 5.0, std::max(14.0, mapping.scale * 0.62));
  const double reach = std::ceil(radius) + 2;
  QImage ring((QSizeF(2 * reach, 2 * reach) * ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
  ring.setDevicePixelRatio(ratio);
  ring.fill(Qt::transparent);
  {
    QPainter stamp(&ring);
    stamp.setRenderHint(QPainter::Antialiasing);
    stamp.setPen(QPen(QColor(kRingColour), mapping.scale > 8 ? 1.6 : 1.1));
    stamp.drawEllipse(QPointF(reach, reach), radius, radius);
  }
  const double canvasWidth = painter.device()->width() / ratio;
  for (const Maximum& maximum : maxima) {
    const QPointF corner = mapping.toCanvas(QPointF(maximum.x + 0.5, maximum.y + 0.5)) - QPointF(reach, reach);
    if (corner.x() > -2 * reach && corner.x() < canvasWidth) painter.drawImage(corner, ring);
  }
}

void Picture::paintNumbers(QPainter& painter, const Mapping& mapping, const QRect& pixels) const {
  QFont font = QGuiApplication::font();
  font.setPixelSize(std::min(14, qRound(mapping.scale / 4.2)));
  painter.setFont(font);
  const QFontMetrics metrics(font);
  const auto colourOf = colouring_.lookup();
  const auto write = [&](int x, int y, double number, double coloured) {
    painter.setPen(qGray(colourOf(coloured)) > 130 ? Qt::black : Qt::white);
    QString text = look::value(number, 5);
    for (int digits = 4; digits > 1 && metrics.horizontalAdvance(text) > mapping.scale - 6; --digits) {
      text = look::value(number, digits);
    }
    painter.drawText(mapping.toCanvas(QRect(x, y, 1, 1)), Qt::AlignCenter, text);
  };
  if (kind_ == Kind::Maxima) {
    for (const Maximum& maximum : raster::inRows(preview_.maxima, pixels)) {
      const double response = preview_.value(maximum.sum);
      if (pixels.contains(maximum.x, maximum.y)) write(maximum.x, maximum.y, response, std::abs(response));
    }
    return;
  }
  for (int y = pixels.top(); y <= pixels.bottom(); ++y) {
    for (int x = pixels.left(); x <= pixels.right(); ++x) {
      const double number = kind_ == Kind::Original
                                ? preview_.original.at(x, y)
                                : preview_.response[static_cast<std::size_t>(y) * size_.width() + x];
      write(x, y, number, number);
    }
  }
}

void Picture::paintRegion(QPainter& painter, const Mapping& mapping) const {
  const std::optional<Region>& region = preview_.report.settings.region;
  if (!region) return;
  const QRect inside = mapping.toCanvas(QRect(region->x, region->y, region->width, region->height)).toRect();
  for (const QRect& outside : QRegion(painter.window()) - inside) painter.fillRect(outside, QColor(21, 23, 27, 150));
  painter.setPen(QPen(Qt::white, 1));
  painter.drawRect(QRectF(inside).adjusted(-0.5, -0.5, 0.5, 0.5));
}

void Picture::paintHeading(QPainter& painter, const QRect& area, const QPalette& palette) const {
  const QFont plain = painter.font();
  painter.setFont(look::bold(plain));
  painter.setPen(palette.windowText().color());
  QRect used;
  painter.drawText(area, Qt::AlignVCenter, title(kind_), &used);
  painter.setFont(plain);
  painter.setPen(palette.placeholderText().color());
  const QRect rest = area.adjusted(used.width() + 10, 0, 0, 0);
  painter.drawText(rest, Qt::AlignVCenter, painter.fontMetrics().elidedText(subtitle(), Qt::ElideRight, rest.width()));
}

void Picture::paintColourBar(QPainter& painter, const QRect& area, const QPalette& palette) const {
  const QString low = look::value(colouring_.levels.low, 3);
  const QString high = look::value(colouring_.levels.high, 3);
  const QFontMetrics metrics = painter.fontMetrics();
  const int margin =
      std::max({metrics.horizontalAdvance("-0000"), metrics.horizontalAdvance(low), metrics.horizontalAdvance(high)}) +
      8;
  const QRect bar(area.left() + margin, area.center().y() - 3, area.width() - 2 * margin, 8);
  painter.drawImage(bar,
                    QImage(reinterpret_cast<const uchar*>(colouring_.colours.data()), 256, 1, QImage::Format_RGB32));
  painter.setPen(palette.mid().color());
  painter.drawRect(QRectF(bar).adjusted(-0.5, -0.5, 0.5, 0.5));
  painter.setPen(palette.placeholderText().color());
  painter.drawText(QRect(area.topLeft(), QSize(margin - 6, area.height())), Qt::AlignRight | Qt::AlignVCenter, low);
  painter.drawText(area.adjusted(area.width() - margin + 6, 0, 0, 0), Qt::AlignVCenter, high);
}

}  // namespace framepeak
