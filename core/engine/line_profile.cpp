#include "core/engine/line_profile.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace framepeak {
namespace {

double interpolated(const std::function<double(int, int)>& cell, QSize cells, QPointF point) {
  const double x = std::clamp(point.x() - 0.5, 0.0, cells.width() - 1.0);
  const double y = std::clamp(point.y() - 0.5, 0.0, cells.height() - 1.0);
  const int left = static_cast<int>(x);
  const int top = static_cast<int>(y);
  const int right = std::min(left + 1, cells.width() - 1);
  const auto inRow = [&](int row) { return std::lerp(cell(left, row), cell(right, row), x - left); };
  return std::lerp(inRow(top), inRow(std::min(top + 1, cells.height() - 1)), y - top);
}

std::optional<LineProfile::HalfHeight> halfHeightOf(const std::vector<double>& values) {
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) return {};
  // The lowest value would be a poor background, since noise pulls it down.
  const int last = static_cast<int>(values.size()) - 1;
  const int atEachEnd = std::max(1, last / 10);
  const double background = (std::accumulate(values.begin(), values.begin() + atEachEnd, 0.0) +
                             std::accumulate(values.end() - atEachEnd, values.end(), 0.0)) /
                            (2 * atEachEnd);
  const auto tip = std::ranges::max_element(values, {}, [=](double value) { return std::abs(value - background); });
  const double level = (*tip + background) / 2;
  if (*tip == level) return {};

  const auto crossing = [&](int step) -> std::optional<double> {
    for (int i = static_cast<int>(tip - values.begin()); i + step >= 0 && i + step <= last; i += step) {
      if ((values[i + step] - level) * (*tip - level) > 0) continue;
      return (i + step * (values[i] - level) / (values[i] - values[i + step])) / last;
    }
    return {};
  };
  const std::optional<double> from = crossing(-1);
  const std::optional<double> to = crossing(1);
  if (!from || !to) return {};
  return LineProfile::HalfHeight{level, *from, *to};
}

}  // namespace

LineProfile profileAlong(const std::function<double(int x, int y)>& cell, QSize cells, const QLineF& line,
                         int thickness) {
  if (line.length() == 0) return {};
  // Several steps to a cell, so that the tip of a narrow peak is not stepped over.
  const int steps = static_cast<int>(std::ceil(line.length() * (line.length() < 200 ? 4 : 1)));
  const QPointF across = QPointF(-line.dy(), line.dx()) / line.length();
  LineProfile profile;
  for (int step = 0; step <= steps; ++step) {
    const QPointF centre = line.pointAt(static_cast<double>(step) / steps);
    double sum = 0;
    for (int i = 0; i < thickness; ++i) sum += interpolated(cell, cells, centre + across * (i - (thickness - 1) / 2.0));
    profile.values.push_back(sum / thickness);
  }
  profile.halfHeight = halfHeightOf(profile.values);
  return profile;
}

}  // namespace framepeak
