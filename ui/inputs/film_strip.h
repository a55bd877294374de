#pragma once

#include <QImage>
#include <QWidget>

#include <stop_token>

#include "core/model/frame_source.h"

namespace framepeak {

/// The first frames side by side. Channels or positions that were taken for time points show at a glance.
class FilmStrip final : public QWidget {
  Q_OBJECT

 public:
  static constexpr int kFrames = 6;

  FilmStrip();

  /// Small pictures with one contrast. Safe on any thread. Throws Error.
  [[nodiscard]] static QList<QImage> picturesOf(const FrameSource& movie, const std::stop_token& stop);
  void setPictures(const QList<QImage>& pictures);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QList<QImage> pictures_;
};

}  // namespace framepeak
