#pragma once

#include <QRect>

#include <cmath>

namespace framepeak {

/// Where the movie's pixels lie on a canvas. Pixel (x, y) covers the square from (x, y) to (x + 1, y + 1).
struct Placement {
  QPointF origin;
  double scale = 1;   ///< The width of a pixel on the canvas.
  double aspect = 1;  ///< Its height over its width.

  [[nodiscard]] double scaleY() const { return scale * aspect; }
  [[nodiscard]] QPointF toCanvas(QPointF point) const {
    return origin + QPointF(point.x() * scale, point.y() * scaleY());
  }
  [[nodiscard]] QRectF toCanvas(const QRect& pixels) const {
    return {toCanvas(QPointF(pixels.topLeft())), QSizeF(pixels.width() * scale, pixels.height() * scaleY())};
  }
  [[nodiscard]] QPointF toMovie(QPointF point) const {
    return {(point.x() - origin.x()) / scale, (point.y() - origin.y()) / scaleY()};
  }
  [[nodiscard]] QPoint pixelAt(QPointF point) const {
    const QPointF exact = toMovie(point);
    return {static_cast<int>(std::floor(exact.x())), static_cast<int>(std::floor(exact.y()))};
  }
  /// The pixels of a movie of size `picture` that a canvas shows.
  [[nodiscard]] QRect visiblePixels(QSizeF canvas, QSize picture) const {
    constexpr double kHair = 0.01;  // A pixel that only touches the edge is not shown.
    return QRect(pixelAt({kHair, kHair}), pixelAt({canvas.width() - kHair, canvas.height() - kHair})) &
           QRect({0, 0}, picture);
  }
  [[nodiscard]] Placement magnified(double factor) const { return {origin * factor, scale * factor, aspect}; }
};

}  // namespace framepeak
