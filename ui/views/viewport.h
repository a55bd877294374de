#pragma once

#include <QObject>
#include <QRect>

#include <algorithm>
#include <optional>

#include "ui/figures/placement.h"

namespace framepeak {

[[nodiscard]] inline QPointF centreOf(QPoint pixel) {
  return QPointF(pixel) + QPointF(0.5, 0.5);
}

/// The zoom, pan and crosshair that all panes share.
class Viewport final : public QObject {
  Q_OBJECT

 public:
  static constexpr double kMaxScale = 96;

  [[nodiscard]] QRect picture() const { return {{0, 0}, picture_}; }
  [[nodiscard]] QSize canvas() const { return canvas_; }
  [[nodiscard]] bool isFitted() const { return scale_ <= fitScale(); }
  [[nodiscard]] QPointF centre() const { return centre_; }
  [[nodiscard]] Placement placement() const {
    return {canvasCentre() - QPointF(centre_.x(), centre_.y() * aspect_) * scale_, scale_, aspect_};
  }

  /// `aspect` is a pixel's height over its width.
  void setPicture(QSize size, double aspect) {
    if (size == picture_ && aspect == aspect_) return;
    aspect_ = aspect;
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
    const auto inside = [this](double wanted, int pictureSide, double canvasSide) {
      const double margin = std::min(canvasSide / scale_, static_cast<double>(pictureSide)) / 2;
      return std::clamp(wanted, margin, pictureSide - margin);
    };
    centre_ = {inside(point.x(), picture_.width(), canvas_.width()),
               inside(point.y(), picture_.height(), canvas_.height() / aspect_)};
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
                     canvas_.height() / aspect_ / picture_.height(), kMaxScale});
  }
  [[nodiscard]] double limited(double scale) const { return std::clamp(scale, fitScale(), kMaxScale); }

  QSize picture_{1, 1};
  QSize canvas_{1, 1};
  QPointF centre_;
  double scale_ = 1;
  double aspect_ = 1;
  std::optional<QPoint> crosshair_;
  QRect band_;
};

}  // namespace framepeak
