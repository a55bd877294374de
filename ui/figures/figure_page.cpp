#include "ui/figures/figure_page.h"

#include <QPainter>

#include "ui/figures/gif_animation.h"
#include "ui/figures/lettering.h"
#include "ui/figures/pane_legend.h"

namespace framepeak {
namespace {

constexpr double kGap = 4;
constexpr double kBetweenPanes = 10;
constexpr double kTallest = 1.4;  ///< Of a picture, as a share of its pane's width.

PaneLook lookOf(const Figure& figure) {
  const FigureOptions& options = figure.options;
  PaneLook look{.contrast = options.contrast.value_or(PaneContrast()),
                .boost = options.boost,
                .colours = options.colours,
                .hasRings = options.hasMarks(),
                .enlargesDots = options.hasMarks(),
                .pixel = PixelSize::of(figure.content.movie->info(), options.pixelSizeNm)};
  if (options.isCropped(figure.content.movie->shape())) look.crop = options.crop;
  if (const auto& levels = options.levels) {
    // Levels are meant as given, so the boost that PaneColours applies is undone.
    look.contrast.original = {levels->low, levels->low + (levels->high - levels->low) * options.boost};
    look.contrast.widefield = look.contrast.original;
  }
  return look;
}

class QtRenderer final : public FigureRenderer {
 public:
  [[nodiscard]] QByteArray encode(const Figure& figure, FigureFormat format) const override {
    const FigurePage page(figure);
    return page.drawing().encode(format, page.pixelWidth(format));
  }
  [[nodiscard]] std::unique_ptr<Animation> animate(Write write) const override {
    return gifAnimation(std::move(write));
  }
};

}  // namespace

FigurePage::FigurePage(const Figure& figure)
    : figure_(figure),
      options_(figure.options),
      look_(lookOf(figure)),
      crop_(options_.cropOf(figure.content.movie->shape())),
      margin_(options_.hasTitles || options_.hasColourBar || options_.hasCaption ? kGap : 0) {
  for (const PaneKind kind : options_.panes()) pictures_.emplace_back(kind, figure.content, look_);
  const auto panes = static_cast<double>(pictures_.size());
  const double width = Drawing::kColumnWidth * (panes > 1 ? 2 : 1);
  paneWidth_ = (width - 2 * margin_ - (panes - 1) * kBetweenPanes) / panes;
  pictureSize_ = QSizeF(crop_.width, crop_.height * look_.pixel.aspect)
                     .scaled(paneWidth_, paneWidth_ * kTallest, Qt::KeepAspectRatio);

  const QFont font = lettering::paperFont();
  const double line = lettering::lineHeight(font);
  const bool hasNumbers = pictureSize_.width() / crop_.width >= PanePicture::kNumbersFromScale;
  const bool isCramped = pictureSize_.expandedTo(roomForScaleBar(font)) != pictureSize_;
  isScaleBarBeside_ = options_.hasScaleBar && (isCramped || hasNumbers);
  pictureTop_ = margin_ + (options_.hasTitles ? line + 2 : 0);
  colourBarTop_ = pictureTop_ + pictureSize_.height() + (isScaleBarBeside_ ? line + 2 : 0) + kGap;
  captionTop_ = colourBarTop_ + (options_.hasColourBar ? colourBarHeight(font) + kGap : 0);
  const auto linesOf = [&](const QString& text) { return lettering::wrapped(font, text, width - 2 * margin_).size(); };
  const auto lines = static_cast<double>(std::max(linesOf(figure.caption), linesOf(figure.longestCaption)));
  size_ = {width, std::max(1.0, captionTop_ + (options_.hasCaption ? lines * line : -kGap) + margin_)};
}

int FigurePage::pixelWidth(FigureFormat format) const {
  if (options_.width) return *options_.width;
  // Some 350 dots an inch for print. An animation is for screens, and every pixel is paid for in every frame.
  const double columns = size_.width() / Drawing::kColumnWidth;
  const double least = format == FigureFormat::Gif ? 500 + 500 * columns : 1200 * columns;
  const double most = format == FigureFormat::Gif ? 1.4 * least : 2 * least;
  // At a whole magnification all of the movie's pixels have one size.
  const int cells = crop_.width * (options_.show == FigureKind::Sum ? options_.zoom.value_or(1) : 1);
  const double unmagnified = cells * size_.width() / pictureSize_.width();
  const double whole = std::ceil(least / unmagnified) * unmagnified;
  return qRound(whole <= most ? whole : format == FigureFormat::Gif ? least : most);
}

Drawing FigurePage::drawing() const {
  return {size_, [this](QPainter& painter, double detail) { paint(painter, detail); }, figure_.caption, figure_.record};
}

void FigurePage::paint(QPainter& painter, double detail) const {
  double left = margin_;
  for (const PanePicture& picture : pictures_) {
    paintPane(painter, detail, picture, left);
    left += paneWidth_ + kBetweenPanes;
  }
  if (!options_.hasCaption) return;
  painter.setPen(Inks().faint);
  lettering::writeLines(painter, {margin_, captionTop_},
                        lettering::wrapped(painter.font(), figure_.caption, size_.width() - 2 * margin_));
}

void FigurePage::paintPane(QPainter& painter, double detail, const PanePicture& picture, double left) const {
  // The picture is laid on the file's own grid of pixels, so that none is blurred.
  const QSize pixels = (pictureSize_ * detail).toSize().expandedTo({1, 1});
  const QPoint corner = (QPointF(left + (paneWidth_ - pictureSize_.width()) / 2, pictureTop_) * detail).toPoint();
  const QRectF box(QPointF(corner) / detail, QSizeF(pixels) / detail);
  Placement placement{.scale = box.width() / crop_.width};
  placement.aspect = box.height() / crop_.height / placement.scale;
  placement.origin = -placement.toCanvas(QPointF(crop_.x, crop_.y));
  QImage image = picture.render(box.size(), detail, placement);
  image.setDevicePixelRatio(1);
  painter.drawImage(box, image);
  if (options_.colours != ColourScheme::Dark) {
    painter.setPen(QPen(Inks().faint, 0.6));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(box);
  }

  const double line = lettering::lineHeight(painter.font());
  if (options_.hasTitles) paintPaneHeading(painter, {left, margin_, paneWidth_, line}, picture, {});
  if (options_.hasTitles && picture.isEmpty() && box.width() > 5 * line && box.height() > line) {
    painter.setPen(options_.colours == ColourScheme::Dark ? QColor(0xb0b0b0) : Inks().faint);
    lettering::write(painter, box.center(), Qt::AlignCenter, Text::tr("None found"));
  }
  // All panes have one scale, so one bar serves, and hides less.
  if (isScaleBarBeside_ && &picture == &pictures_.front()) {
    paintScaleBarBeside(painter, {left, box.bottom() + 2, paneWidth_, line}, placement.scale, look_.pixel);
  } else if (options_.hasScaleBar && &picture == &pictures_.front()) {
    paintScaleBar(painter, box, placement.scale, look_.pixel, options_.colours);
  }
  if (options_.hasColourBar) {
    paintColourBar(painter, {left, colourBarTop_, paneWidth_, colourBarHeight(painter.font())}, picture, {});
  }
}

const FigureRenderer& figureRenderer() {
  static const QtRenderer renderer;
  return renderer;
}

}  // namespace framepeak
