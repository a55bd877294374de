#include "core/method/maxima/sub_pixel.h"

#include <algorithm>

namespace framepeak {
namespace {

using Line = std::array<double, 3>;

/// The top of the Gaussian through three values: that of the parabola through their logarithms. A ratio stands in for
/// each logarithm, since libraries round those differently.
float vertex(const Line& line) {
  const double centre = line[1];
  const auto drop = [centre](double side) { return (centre - side) / (std::abs(centre) + std::abs(side)); };
  const double curvature = drop(line[0]) + drop(line[2]);
  const double offset = (drop(line[0]) - drop(line[2])) / (2 * curvature);
  return std::isfinite(offset) ? static_cast<float>(std::clamp(offset, -0.75, 0.75)) : 0.0F;
}

}  // namespace

SubPixelOffset refine(const PeakProfile& profile, bool isFloat) {
  const ResponseScale value{isFloat, 1};
  const auto row = [&](int y) { return Line{value(profile[y][0]), value(profile[y][1]), value(profile[y][2])}; };
  const auto column = [&](int x) { return Line{value(profile[0][x]), value(profile[1][x]), value(profile[2][x])}; };
  // Each axis is measured on the line that runs through the spot's centre, where there is most light.
  const auto lineAt = [](const auto& lines, float offset) {
    const Line middle = lines(1);
    Line line = lines(offset < 0 ? 0 : 2);
    for (int i = 0; i < 3; ++i) line[i] = middle[i] + std::abs(offset) * (line[i] - middle[i]);
    return line;
  };
  return {vertex(lineAt(row, vertex(column(1)))), vertex(lineAt(column, vertex(row(1))))};
}

}  // namespace framepeak
