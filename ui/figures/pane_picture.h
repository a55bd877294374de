#pragma once

#include <QImage>

#include "ui/figures/pane_colours.h"
#include "ui/figures/placement.h"

namespace framepeak {

/// What one pane shows. The window and saved figures both draw through it. What `content` refers to must outlive it.
class PanePicture {
 public:
  static constexpr QRgb kSurround = 0xff15171b;
  static constexpr double kNumbersFromScale = 34;

  PanePicture(PaneKind kind, PaneContent content, const PaneLook& look);

  [[nodiscard]] PaneKind kind() const { return kind_; }
  [[nodiscard]] const PaneColours& colours() const { return colours_; }
  /// True of a map with nothing on it.
  [[nodiscard]] bool isEmpty() const {
    return kind_ == PaneKind::Sum ? content_.summed == 0 : kind_ == PaneKind::Maxima && content_.points.empty();
  }
  [[nodiscard]] QString title() const;
  [[nodiscard]] QString subtitle() const;
  /// What the colours stand for, with the unit.
  [[nodiscard]] QString quantity() const;

  /// The picture with its marks, its region and, where there is room, its pixels' values. It has `ratio` pixels for
  /// each unit of `size` and `placement`.
  [[nodiscard]] QImage render(QSizeF size, double ratio, const Placement& placement) const;

 private:
  void drawDots(QImage& canvas, const Placement& placement, const Points& points, int side, bool isColoured) const;
  void paintRings(QImage& canvas, const Placement& placement, const Points& points, double ratio, double room) const;
  void paintNumbers(QPainter& painter, const Placement& placement, const QRect& pixels) const;

  PaneKind kind_;
  PaneContent content_;
  PaneLook look_;
  QSize size_;
  PaneColours colours_;
};

}  // namespace framepeak
