#include "ui/inputs/film_strip.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "ui/look.h"

namespace framepeak {
namespace {

constexpr int kLargestSide = 256;
constexpr int kHeight = 100;
constexpr int kGap = 6;

}  // namespace

FilmStrip::FilmStrip() {
  look::describe(this, tr("First frames"), tr("The first frames of the movie, all with the same contrast"));
  setFixedHeight(kHeight + fontMetrics().height() + 2);
}

QList<QImage> FilmStrip::picturesOf(const FrameSource& movie, const std::stop_token& stop) {
  const FrameShape shape = movie.shape();
  const int step = (std::max(shape.width, shape.height) + kLargestSide - 1) / kLargestSide;
  const QSize size((shape.width + step - 1) / step, (shape.height + step - 1) / step);
  const int count = std::min(kFrames, movie.frameCount());
  std::vector<float> values;
  for (int index = 0; index < count; ++index) {
    throwIfCancelled(stop);
    const Frame frame = movie.frame(index);
    for (int y = 0; y < shape.height; y += step) {
      for (int x = 0; x < shape.width; x += step) values.push_back(std::isfinite(frame.at(x, y)) ? frame.at(x, y) : 0);
    }
  }
  // A few hot pixels must not leave the rest black.
  std::vector<float> sorted = values;
  std::ranges::sort(sorted);
  const double low = sorted[sorted.size() / 1000];
  const double range = std::max(sorted[sorted.size() - 1 - sorted.size() / 1000] - low, 1e-30);

  QList<QImage> pictures;
  auto value = values.begin();
  for (int index = 0; index < count; ++index) {
    QImage& picture = pictures.emplace_back(size, QImage::Format_Grayscale8);
    for (int y = 0; y < size.height(); ++y) {
      std::generate_n(picture.scanLine(y), size.width(),
                      [&] { return static_cast<uchar>(255 * std::clamp((*value++ - low) / range, 0.0, 1.0)); });
    }
  }
  return pictures;
}

void FilmStrip::setPictures(const QList<QImage>& pictures) {
  pictures_ = pictures;
  update();
}

void FilmStrip::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setPen(palette().placeholderText().color());
  const int cell = (width() + kGap) / kFrames;
  for (int index = 0; index < pictures_.size(); ++index) {
    const QImage& picture = pictures_[index];
    const QSize size = picture.size().scaled(cell - kGap, kHeight, Qt::KeepAspectRatio).expandedTo({1, 1});
    const QRect place(QPoint(index * cell + (cell - kGap - size.width()) / 2, kHeight - size.height()), size);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, size.width() < picture.width());
    painter.drawImage(place, picture);
    painter.drawText(QRect(index * cell, kHeight, cell - kGap, height() - kHeight), Qt::AlignCenter,
                     tr("frame %1").arg(index + 1));
  }
}

}  // namespace framepeak
