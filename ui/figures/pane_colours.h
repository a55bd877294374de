#pragma once

#include <QRgb>

#include <algorithm>
#include <array>

#include "core/output/figures/figure_options.h"

namespace framepeak {

/// How panes are drawn.
struct PaneLook {
  PaneContrast contrast;
  double boost = 1;  ///< Above 1, the colour bars span fewer values.
  ColourScheme colours = ColourScheme::Dark;
  bool hasRings = true;
  bool enlargesDots = true;
  PixelSize pixel;
  std::optional<Region> crop;  ///< The part that a figure shows, for its titles; none for the whole picture.
};

/// A colour map stretched between two values, and the colours that go with it.
struct PaneColours {
  std::array<QRgb, 256> map{};
  ValueRange range;
  QRgb ground = 0;  ///< Where there are no maxima.
  QRgb ring = 0;

  PaneColours(PaneKind kind, const PaneContent& content, const PaneLook& look);

  /// A function from value to colour that is cheap enough for every pixel. It refers to this object.
  [[nodiscard]] auto lookup() const {
    return [this, low = range.low, step = 255 / (range.high - range.low)](double value) {
      const double index = (value - low) * step + 0.5;
      return map[index > 0 ? static_cast<int>(std::min(index, 255.0)) : 0];  // Not-a-number takes the first.
    };
  }
};

}  // namespace framepeak
