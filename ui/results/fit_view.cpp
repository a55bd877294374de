#include "ui/results/fit_view.h"

#include <QPainter>

#include <algorithm>
#include <functional>

#include "core/base/text.h"
#include "ui/look.h"

namespace framepeak {
namespace {

constexpr int kGap = 4;

}  // namespace

FitView::FitView() {
  look::describe(
      this, Text::tr("Fit"),
      Text::tr("The light that went or came, the fitted spot, and their difference. A good fit leaves only noise"));
  setFixedWidth(3 * (5 * fontMetrics().height() + kGap));
  setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
}

void FitView::setFit(const EventPicture& fit) {
  tiles_.clear();
  update();
  if (fit.step.empty()) return;
  std::vector<float> rest(fit.step.size());
  std::ranges::transform(fit.step, fit.fit, rest.begin(), std::minus());
  const float black = std::min(std::ranges::min(fit.step), std::ranges::min(rest));
  const float span = std::max(std::ranges::max(fit.step) - black, 1e-20F);
  for (const std::vector<float>& values : {fit.step, fit.fit, rest}) {
    QImage& tile = tiles_.emplace_back(fit.area.width, fit.area.height, QImage::Format_Grayscale8);
    for (int i = 0; i < std::ssize(values); ++i) {
      const float share = (values[i] - black) / span;
      tile.scanLine(i / fit.area.width)[i % fit.area.width] = share > 0 ? qRound(255 * std::min(share, 1.0F)) : 0;
    }
  }
}

void FitView::paintEvent(QPaintEvent* /*event*/) {
  const QStringList names{Text::tr("Step"), Text::tr("Fit"), Text::tr("Left over")};
  const int pitch = width() / 3;
  const int line = fontMetrics().height();
  const int side = std::min(pitch - kGap, height() - line);
  const int top = (height() - side - line) / 2;
  QPainter painter(this);
  painter.setPen(palette().placeholderText().color());
  for (int i = 0; i < tiles_.size(); ++i) {
    QRect place({0, 0}, tiles_[i].size().scaled(side, side, Qt::KeepAspectRatio));
    place.moveCenter({i * pitch + pitch / 2, top + side / 2});
    painter.drawImage(place, tiles_[i]);
    painter.drawText(QRect(i * pitch, top + side, pitch, line), Qt::AlignCenter, names[i]);
  }
}

}  // namespace framepeak
