#pragma once

#include <QCoreApplication>

#include "ui/views/raster.h"

class QPainter;
class QPalette;

namespace framepeak {

/// Everything that the panes draw from.
struct Scene {
  std::shared_ptr<const FrameView> frame;
  std::shared_ptr<const MovieView> movie;
  bool rings = true;
  double gain = 1;  ///< Above 1, the colour bars span fewer values.
};

/// What one pane shows of a scene that has a frame. The window and the saved figure both draw through it.
class Picture {
  Q_DECLARE_TR_FUNCTIONS(framepeak::Picture)

 public:
  enum class Kind { Original, Difference, Maxima, Summed };
  static constexpr QRgb kSurround = 0xff15171b;

  Picture(Kind kind, Scene scene);

  [[nodiscard]] static QString title(Kind kind);
  [[nodiscard]] QString subtitle() const;

  /// The picture with its rings, numbers and region, at `ratio` device pixels for each pixel of `size`.
  [[nodiscard]] QImage render(QSize size, double ratio, const Mapping& mapping) const;
  /// True of the summed map, which is slow to draw, from one frame to the next.
  [[nodiscard]] bool rendersLike(const Picture& other) const;
  void paintHeading(QPainter& painter, const QRect& area, const QPalette& palette) const;
  void paintColourBar(QPainter& painter, const QRect& area, const QPalette& palette) const;

 private:
  [[nodiscard]] raster::Colouring colouring() const;
  void paintRings(QPainter& painter, const Mapping& mapping, std::span<const Maximum> maxima, double ratio) const;
  void paintNumbers(QPainter& painter, const Mapping& mapping, const QRect& pixels) const;
  void paintRegion(QPainter& painter, const Mapping& mapping) const;

  Kind kind_;
  Scene scene_;
  const Preview& preview_;
  QSize size_;
  raster::Colouring colouring_;
};

}  // namespace framepeak
