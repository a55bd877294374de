#pragma once

#include <QImage>

#include "ui/figures/pane_colours.h"
#include "ui/figures/placement.h"

/// Turns values into a canvas's pixels, with no smoothing. The work follows the canvas's size, not the movie's.
namespace framepeak::pane_pixels {

// Each draws the nearest sample at every pixel of `canvas` that the picture covers.
void draw(QImage& canvas, const Placement& placement, const Frame& frame, const PaneColours& colours);
void draw(QImage& canvas, const Placement& placement, std::span<const float> values, QSize size,
          const PaneColours& colours);
/// Each pixel shows the highest count in a square of `side` canvas pixels, so that no count vanishes.
void draw(QImage& canvas, const Placement& placement, const SummedMap& sum, int side, const PaneColours& colours);

/// Fills the pixels of `canvas` whose centres lie in `box`.
void fill(QImage& canvas, const QRectF& box, QRgb colour);

}  // namespace framepeak::pane_pixels
