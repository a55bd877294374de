#pragma once

#include <QLineF>
#include <QRect>

#include <functional>
#include <span>

#include "core/analysis/estimate.h"
#include "core/model/event.h"

/// What lies along a line, in a band that is `thickness` wide. A curve's x is the share of the line's length.
namespace framepeak {

/// The mean of the cells in each step of one cell. None is interpolated, which would widen a peak. Cell (x, y) has the
/// value `cell(x, y)` at (x + 0.5, y + 0.5).
[[nodiscard]] Curve profileOfPicture(const std::function<double(int x, int y)>& cell, QSize cells, const QLineF& line,
                                     double thickness);

struct EventProfile {
  /// An event in the band. Both figures are shares of the line's length.
  struct Place {
    double along = 0;
    double uncertainty = 0;
  };

  Curve counts;  ///< In bins that are finer than the uncertainty.
  std::vector<Place> places;
};

[[nodiscard]] EventProfile profileOfEvents(std::span<const Event> events, const QLineF& line, double thickness);

}  // namespace framepeak
