#pragma once

#include <QColor>

#include "ui/figures/pane_picture.h"

// What is written around a pane's picture, in the painter's font.
namespace framepeak {

struct Inks {
  QColor strong = Qt::black;
  QColor faint = QColor(0x303030);
};

/// Such as "160 nm" or "2.5 µm".
[[nodiscard]] QString lengthText(double nanometres);

void paintPaneHeading(QPainter& painter, const QRectF& area, const PanePicture& picture, const Inks& inks);

/// In an area of one line, the two ends' values stand beside the bar. In one of colourBarHeight(), round values and
/// the quantity stand under it.
void paintColourBar(QPainter& painter, const QRectF& area, const PanePicture& picture, const Inks& inks);
[[nodiscard]] double colourBarHeight(const QFont& font);

/// A bar of round length, in pixels if their size is not known, in the lower left corner of `picture`.
/// `scale` is the width of a movie's pixel on the canvas.
void paintScaleBar(QPainter& painter, const QRectF& picture, double scale, const PixelSize& pixel,
                   ColourScheme colours);
/// The least picture that a scale bar fits into without hiding most of it.
[[nodiscard]] QSizeF roomForScaleBar(const QFont& font);
/// The same in one line of plain paper, for a picture that is too narrow.
void paintScaleBarBeside(QPainter& painter, const QRectF& line, double scale, const PixelSize& pixel);

}  // namespace framepeak
