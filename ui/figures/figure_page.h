#pragma once

#include "core/output/figures/figure.h"
#include "ui/figures/drawing.h"
#include "ui/figures/pane_picture.h"

namespace framepeak {

/// Lays a figure out on paper: one column wide, or two for three panes. `figure` must outlive it and its drawing.
class FigurePage {
 public:
  explicit FigurePage(const Figure& figure);

  [[nodiscard]] Drawing drawing() const;
  [[nodiscard]] const std::vector<PanePicture>& pictures() const { return pictures_; }
  /// The width in pixels that the options give, or else one that suits `format`.
  [[nodiscard]] int pixelWidth(FigureFormat format) const;

 private:
  void paint(QPainter& painter, double detail) const;
  void paintPane(QPainter& painter, double detail, const PanePicture& picture, double left) const;

  const Figure& figure_;
  const FigureOptions& options_;
  PaneLook look_;
  std::vector<PanePicture> pictures_;
  Region crop_;
  double margin_;
  double paneWidth_ = 0;
  QSizeF pictureSize_;
  bool isScaleBarBeside_ = false;
  double pictureTop_ = 0;
  double colourBarTop_ = 0;
  double captionTop_ = 0;
  QSizeF size_;
};

/// Paints figures with Qt Gui. It needs a QGuiApplication, and works on any thread.
[[nodiscard]] const FigureRenderer& figureRenderer();

}  // namespace framepeak
