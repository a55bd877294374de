#pragma once

#include <QLineF>
#include <QSize>

#include <functional>
#include <optional>
#include <vector>

namespace framepeak {

/// The values of a picture along a line, evenly spaced from its first end to its last.
struct LineProfile {
  /// Where the highest peak or the deepest dip crosses the level half way between its tip and the line's ends.
  struct HalfHeight {
    double level = 0;
    double from = 0;  ///< As shares of the line's length.
    double to = 0;
  };

  std::vector<double> values;
  std::optional<HalfHeight> halfHeight;  ///< None unless the values come back to that level on both sides.
};

/// Cell (x, y) of the picture has the value `cell(x, y)` at (x + 0.5, y + 0.5), and between those it is interpolated.
/// Each value is the mean over `thickness` cells across the line.
[[nodiscard]] LineProfile profileAlong(const std::function<double(int x, int y)>& cell, QSize cells, const QLineF& line,
                                       int thickness = 1);

}  // namespace framepeak
