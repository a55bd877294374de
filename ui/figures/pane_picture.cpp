#include "ui/figures/pane_picture.h"

#include <QLocale>
#include <QPainter>
#include <QPainterPath>

#include "core/base/text.h"
#include "ui/figures/lettering.h"
#include "ui/figures/pane_legend.h"
#include "ui/figures/pane_pixels.h"

namespace framepeak {
namespace {

constexpr double kRoomForRing = 40;

/// In device pixels: large where maxima are few, and no larger than leaves them apart where they are many.
int dotSide(double roomForEach, double ratio, double most) {
  return qRound(std::clamp(std::sqrt(roomForEach) / 3 * ratio, 1.0, std::max(1.0, most * ratio)));
}

Points inRows(const Points& points, const QRect& pixels) {
  return points.inRows(pixels.top(), pixels.top() + pixels.height());
}

QPointF centreOf(const FoundPoint& point) {
  return {point.centreX, point.centreY};
}

QColor contrastingWith(QRgb colour) {
  return qGray(colour) > 130 ? Qt::black : Qt::white;
}

void paintRegion(QPainter& painter, const QRectF& inside, QSizeF size, QRgb ground) {
  QPainterPath outside;
  outside.addRect(QRectF({0, 0}, size).united(inside));
  outside.addRect(inside);
  painter.fillPath(outside, qGray(ground) < 128 ? QColor(21, 23, 27, 150) : QColor(225, 225, 225, 150));
  painter.setPen(QPen(contrastingWith(ground), 1));
  painter.drawRect(inside.adjusted(-0.5, -0.5, 0.5, 0.5));
}

}  // namespace

PanePicture::PanePicture(PaneKind kind, PaneContent content, const PaneLook& look)
    : kind_(kind),
      content_(std::move(content)),
      look_(look),
      size_(content_.movie->shape().width, content_.movie->shape().height),
      colours_(kind, content_, look) {}

QString PanePicture::title() const {
  if (kind_ == PaneKind::Original) return Text::tr("Original");
  if (kind_ == PaneKind::Difference) return Text::tr("Difference");
  if (kind_ == PaneKind::Widefield) return Text::tr("Widefield");
  return content_.settings.findsMolecules() ? Text::tr("Events") : Text::tr("Maxima");
}

QString PanePicture::subtitle() const {
  const int frame = content_.frame + 1;
  const int lag = content_.settings.maxima.lag;
  const auto count = [](std::uint64_t number) { return QLocale().toString(static_cast<qulonglong>(number)); };
  switch (kind_) {
    case PaneKind::Original:
      return Text::tr("frame %1").arg(frame);
    case PaneKind::Difference:
      return lag == 0 ? Text::tr("frame %1 itself").arg(frame)
                      : Text::tr("frame %1 − frame %2").arg(frame).arg(frame + lag);
    case PaneKind::Maxima:
      if (const auto& crop = look_.crop) {
        std::uint64_t here = 0;
        for (const FoundPoint point : content_.points) here += crop->contains(point.x, point.y);
        return Text::tr("%1 here, of %2 in frame %3").arg(count(here), count(content_.points.size())).arg(frame);
      }
      return Text::tr("%1 in frame %2").arg(count(content_.points.size())).arg(frame);
    case PaneKind::Widefield:
      return content_.widefield ? Text::tr("mean of the frames") : Text::tr("not averaged yet");
    case PaneKind::Sum:
      break;
  }
  if (!content_.sum) return Text::tr("not summed yet");
  return (look_.crop ? Text::tr("%1 summed in the whole picture") : Text::tr("%1 summed")).arg(count(content_.summed));
}

QString PanePicture::quantity() const {
  if (kind_ == PaneKind::Original || kind_ == PaneKind::Widefield) return Text::tr("Intensity [ADU]");
  if (kind_ == PaneKind::Sum && !content_.summedEvents.empty()) return Text::tr("Density of events [relative]");
  if (kind_ == PaneKind::Maxima) return Text::tr("Peak height [ADU]");
  if (kind_ == PaneKind::Difference) {
    return content_.settings.maxima.mask == Mask() ? Text::tr("Difference [ADU]")
                                                   : Text::tr("Difference under the mask [ADU]");
  }
  const int zoom = content_.sum ? content_.sum->zoom() : 1;
  const std::optional<double>& width = look_.pixel.widthNm;
  if (!width) {
    return zoom == 1 ? Text::tr("%1 per pixel").arg(title())
                     : Text::tr("%1 per cell of 1/%2 pixel").arg(title()).arg(zoom);
  }
  return Text::tr("%1 per %2 × %3")
      .arg(title(), lengthText(*width / zoom), lengthText(*width * look_.pixel.aspect / zoom));
}

QImage PanePicture::render(QSizeF size, double ratio, const Placement& placement) const {
  QImage canvas((size * ratio).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
  if (canvas.isNull()) throw std::bad_alloc();
  canvas.fill(kSurround);
  const Placement fine = placement.magnified(ratio);
  const QRect pixels = placement.visiblePixels(size, size_);
  const Points points = inRows(content_.points, pixels);
  // The canvas area that each maximum has to itself limits how large its mark may be.
  const auto roomForEach = [&](int rows, std::uint64_t count) {
    return size_.width() * placement.scale * rows * placement.scaleY() / std::max(1.0, static_cast<double>(count));
  };
  const double room = roomForEach(pixels.height(), points.size());
  const double largestDot = look_.enlargesDots ? std::clamp(size.width() / 70, 4.0, 5.0) : 0;

  if (kind_ == PaneKind::Original) {
    pane_pixels::draw(canvas, fine, *content_.original, colours_);
  } else if (kind_ == PaneKind::Difference) {
    pane_pixels::draw(canvas, fine, content_.response, size_, colours_);
  } else if (kind_ == PaneKind::Widefield && content_.widefield) {
    pane_pixels::draw(canvas, fine, *content_.widefield, colours_);
  } else if (kind_ == PaneKind::Sum && !content_.summedEvents.empty()) {
    pane_pixels::draw(canvas, fine, content_.summedEvents, size_, ratio, colours_);
  } else if (kind_ == PaneKind::Sum && content_.sum) {
    const int side = dotSide(roomForEach(size_.height(), content_.summed) / 4, ratio, largestDot * 0.75);
    pane_pixels::draw(canvas, fine, *content_.sum, side, colours_);
  } else {
    pane_pixels::fill(canvas, fine.toCanvas(QRect({0, 0}, size_)), colours_.ground);
  }
  const bool isOfOneFrame = kind_ != PaneKind::Sum && kind_ != PaneKind::Widefield;
  if (kind_ == PaneKind::Maxima) {
    drawDots(canvas, fine, points, dotSide(room, ratio, largestDot), true);
  } else if (isOfOneFrame && look_.hasRings) {
    room >= kRoomForRing ? paintRings(canvas, fine, points, ratio, room) : drawDots(canvas, fine, points, 1, false);
  }

  QPainter painter(&canvas);
  painter.scale(ratio, ratio);
  if (std::min(placement.scale, 2 * placement.scaleY()) >= kNumbersFromScale && isOfOneFrame) {
    paintNumbers(painter, placement, pixels);
  }
  if (const auto& region = content_.settings.region) {
    paintRegion(painter, placement.toCanvas(QRect(region->x, region->y, region->width, region->height)), size,
                colours_.ground);
  }
  painter.end();
  canvas.setDevicePixelRatio(ratio);
  return canvas;
}

void PanePicture::drawDots(QImage& canvas, const Placement& placement, const Points& points, int side,
                           bool isColoured) const {
  const QSizeF size = QSizeF(placement.scale, placement.scaleY()).expandedTo(QSize(side, side));
  const QPointF half(size.width() / 2, size.height() / 2);
  const auto colourOf = colours_.lookup();
  for (const FoundPoint point : points) {
    const QRgb colour = isColoured ? colourOf(std::abs(point.value)) : colours_.ring;
    pane_pixels::fill(canvas, {placement.toCanvas(centreOf(point)) - half, size}, colour);
  }
}

void PanePicture::paintRings(QImage& canvas, const Placement& placement, const Points& points, double ratio,
                             double room) const {
  // Wide enough to leave a spot in view, unless rings would then cover each other.
  const double scale = placement.scale / ratio;
  const double least = std::clamp(canvas.width() / ratio / 70, 3.0, 5.0);
  const double roomy = std::clamp(scale * 2.4, least, std::max(14.0, scale * 0.62));
  const double radius = std::min(roomy, std::max(std::sqrt(room) / 3, scale * 0.62)) * ratio;
  const double line = std::clamp(radius / 5, 0.7 * ratio, 1.4 * ratio);

  // Stamping one ready-made ring is many times faster than stroking each. Its edge shows it on a like ground.
  const int reach = static_cast<int>(std::ceil(radius + 2 * line));
  QImage ring(2 * reach, 2 * reach, QImage::Format_ARGB32_Premultiplied);
  ring.fill(Qt::transparent);
  {
    QColor edge = contrastingWith(colours_.ring);
    edge.setAlpha(150);
    QPainter stamp(&ring);
    stamp.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(edge, 1.8 * line), QPen(QColor(colours_.ring), line)}) {
      stamp.setPen(pen);
      stamp.drawEllipse(QPointF(reach, reach), radius, radius);
    }
  }
  QPainter painter(&canvas);
  for (const FoundPoint point : points) {
    const QPointF corner = placement.toCanvas(centreOf(point)) - QPointF(reach, reach);
    if (corner.x() > -2 * reach && corner.x() < canvas.width()) painter.drawImage(corner.toPoint(), ring);
  }
}

void PanePicture::paintNumbers(QPainter& painter, const Placement& placement, const QRect& pixels) const {
  QFont font = lettering::paperFont();
  font.setPixelSize(std::min(14, qRound(placement.scale / 3.8)));
  painter.setFont(font);
  const auto colourOf = colours_.lookup();
  const auto write = [&](QPointF at, double number, double coloured) {
    painter.setPen(contrastingWith(colourOf(coloured)));
    QString text = lettering::number(number, 5);
    for (int digits = 4; digits > 1 && lettering::widthOf(font, text) > placement.scale - 6; --digits) {
      text = lettering::number(number, digits);
    }
    lettering::write(painter, placement.toCanvas(at), Qt::AlignCenter, text);
  };
  if (kind_ == PaneKind::Maxima) {
    for (const FoundPoint point : inRows(content_.points, pixels)) {
      if (pixels.contains(point.x, point.y)) write(centreOf(point), point.value, std::abs(point.value));
    }
    return;
  }
  for (int y = pixels.top(); y <= pixels.bottom(); ++y) {
    for (int x = pixels.left(); x <= pixels.right(); ++x) {
      const double number = kind_ == PaneKind::Original
                                ? content_.original->at(x, y)
                                : content_.response[static_cast<std::size_t>(y) * size_.width() + x];
      write({x + 0.5, y + 0.5}, number, number);
    }
  }
}

}  // namespace framepeak
