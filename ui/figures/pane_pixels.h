#pragma once

#include <QImage>

#include "ui/figures/pane_colours.h"
#include "ui/figures/placement.h"

/// Turns values into a canvas's pixels. The work follows the canvas's size, not the movie's.
namespace framepeak::pane_pixels {

// Each draws the nearest sample at every pixel of `canvas` that the picture covers.
void draw(QImage& canvas, const Placement& placement, const Frame& frame, const PaneColours& colours);
void draw(QImage& canvas, const Placement& placement, std::span<const float> values, QSize size,
          const PaneColours& colours);
/// Each pixel shows the highest count in a square of `side` canvas pixels, so that no count vanishes.
void draw(QImage& canvas, const Placement& placement, const SummedMap& sum, int side, const PaneColours& colours);
/// Each event is a soft spot that is half as wide as the usual uncertainty, or as fine as a canvas with `ratio` pixels
/// a unit can show. The densest places in view have the value 1.
void draw(QImage& canvas, const Placement& placement, std::span<const Event> events, QSize size, double ratio,
          const PaneColours& colours);

/// Fills the pixels of `canvas` whose centres lie in `box`.
void fill(QImage& canvas, const QRectF& box, QRgb colour);

}  // namespace framepeak::pane_pixels
