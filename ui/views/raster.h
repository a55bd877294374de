#pragma once

#include <QImage>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "ui/session/results.h"
#include "ui/views/viewport.h"

/// Turns values into screen pixels. The work follows the size of the canvas, not that of the movie.
namespace framepeak::raster {

using ColourMap = std::array<QRgb, 256>;

/// Runs evenly through `stops`.
[[nodiscard]] ColourMap gradient(const std::vector<QRgb>& stops);

/// A colour map stretched between two values.
struct Colouring {
  ColourMap colours;
  Levels levels;

  /// A function from value to colour that is cheap enough for every pixel. It refers to this object.
  [[nodiscard]] auto lookup() const {
    return [this, low = levels.low, step = 255 / (levels.high - levels.low)](double value) {
      const double index = (value - low) * step + 0.5;
      return colours[index > 0 ? static_cast<int>(std::min(index, 255.0)) : 0];  // Not-a-number takes the first.
    };
  }
};

/// The movie's pixels that a canvas of `size` shows.
[[nodiscard]] QRect visiblePixels(QSize size, const Mapping& mapping, QSize picture);
/// The part of `maxima` that lies in the rows of `pixels`.
[[nodiscard]] std::span<const Maximum> inRows(std::span<const Maximum> maxima, const QRect& pixels);

// Each draws the nearest sample at every pixel of `canvas` that the picture covers.
void draw(QImage& canvas, const Mapping& mapping, const Frame& frame, const Colouring& colouring);
void draw(QImage& canvas, const Mapping& mapping, std::span<const float> values, QSize size,
          const Colouring& colouring);
/// Each pixel shows the highest count in a square of `side` canvas pixels, so that no count vanishes.
void draw(QImage& canvas, const Mapping& mapping, const SummedMap& map, int side, const Colouring& colouring);

/// Draws each maximum as a square of at least `side` canvas pixels, coloured by the size of its response.
void drawDots(QImage& canvas, const Mapping& mapping, std::span<const Maximum> maxima, ResponseScale value, int side,
              const Colouring& colouring);

}  // namespace framepeak::raster
