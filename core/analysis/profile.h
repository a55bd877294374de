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
  Curve counts;            ///< In bins that are finer than the uncertainty.
  double uncertainty = 0;  ///< The median of those events, in pixels.
};

[[nodiscard]] EventProfile profileOfEvents(std::span<const Event> events, const QLineF& line, double thickness);

}  // namespace framepeak
