#pragma once

#include <QObject>
#include <QRect>

#include <algorithm>
#include <cmath>
#include <optional>

namespace framepeak {

/// Where the movie's pixels lie on a canvas. Pixel (x, y) covers the square from (x, y) to (x + 1, y + 1).
struct Mapping {
  QPointF origin;
  double scale = 1;

  [[nodiscard]] QPointF toCanvas(QPointF point) const { return origin + point * scale; }
  [[nodiscard]] QRectF toCanvas(const QRect& pixels) const {
    return {toCanvas(QPointF(pixels.topLeft())), QSizeF(pixels.size()) * scale};
  }
  [[nodiscard]] QPointF toMovie(QPointF point) const { return (point - origin) / scale; }
  [[nodiscard]] QPoint pixelAt(QPointF point) const {
    const QPointF exact = toMovie(point);
    return {static_cast<int>(std::floor(exact.x())), static_cast<int>(std::floor(exact.y()))};
  }
  [[nodiscard]] Mapping magnified(double factor) const { return {origin * factor, scale * factor}; }
};

/// The zoom, pan and crosshair that all panes share.
class Viewport final : public QObject {
  Q_OBJECT

 public:
  static constexpr double kMaxScale = 96;

  [[nodiscard]] QRect picture() const { return {{0, 0}, picture_}; }
  [[nodiscard]] QSize canvas() const { return canvas_; }
  [[nodiscard]] bool isFitted() const { return scale_ <= fitScale(); }
  [[nodiscard]] QPointF centre() const { return centre_; }
  [[nodiscard]] Mapping mapping() const { return {canvasCentre() - centre_ * scale_, scale_}; }

  void setPicture(QSize size) {
    if (size == picture_) return;
    picture_ = size;
    setCrosshair({});
    fit();
  }
  void setCanvas(QSize size) {
    const bool wasFitted = isFitted();
    canvas_ = size;
    show(centre_, wasFitted ? 0 : scale_);
  }
  void fit() { show(centre_, 0); }
  void centreOn(QPointF point) { show(point, scale_); }

  /// Zooms so that the movie's point `anchor` stays where it is.
  void zoom(double factor, QPointF anchor) {
    const double scale = limited(scale_ * factor);
    show(anchor + (centre_ - anchor) * (scale_ / scale), scale);
  }
  /// Centres on `point`, as far as the picture's edges allow.
  void show(QPointF point, double scale) {
    scale_ = limited(scale);
    const auto inside = [this](double wanted, int pictureSide, int canvasSide) {
      const double margin = std::min(canvasSide / scale_, static_cast<double>(pictureSide)) / 2;
      return std::clamp(wanted, margin, pictureSide - margin);
    };
    centre_ = {inside(point.x(), picture_.width(), canvas_.width()),
               inside(point.y(), picture_.height(), canvas_.height())};
    emit moved();
  }

  [[nodiscard]] std::optional<QPoint> crosshair() const { return crosshair_; }
  void setCrosshair(std::optional<QPoint> pixel) {
    if (pixel && !picture().contains(*pixel)) pixel.reset();
    if (pixel == crosshair_) return;
    crosshair_ = pixel;
    emit marksChanged();
  }

  /// The rectangle that is being dragged out, or an empty one.
  [[nodiscard]] QRect band() const { return band_; }
  void setBand(const QRect& pixels) {
    band_ = pixels & picture();
    emit marksChanged();
  }

 signals:
  void moved();
  void marksChanged();

 private:
  [[nodiscard]] QPointF canvasCentre() const { return QPointF(canvas_.width(), canvas_.height()) / 2; }
  [[nodiscard]] double fitScale() const {
    return std::min({static_cast<double>(canvas_.width()) / picture_.width(),
                     static_cast<double>(canvas_.height()) / picture_.height(), kMaxScale});
  }
  [[nodiscard]] double limited(double scale) const { return std::clamp(scale, fitScale(), kMaxScale); }

  QSize picture_{1, 1};
  QSize canvas_{1, 1};
  QPointF centre_;
  double scale_ = 1;
  std::optional<QPoint> crosshair_;
  QRect band_;
};

}  // namespace framepeak
