#include "core/input/samples/pattern.h"

#include <cmath>

namespace framepeak {
namespace {

using Point = Microscope::Point;

std::vector<Point> layOutSites() {
  std::vector<std::vector<Point>> strokes{
      {{48, 128}, {92, 70}, {110, 92}, {138, 44}, {208, 128}},
      {{58, 190}, {58, 146}, {78, 146}, {84, 152}, {84, 164}, {78, 170}, {58, 170}},
      {{120, 146}, {96, 146}, {96, 190}, {120, 190}},
      {{96, 168}, {116, 168}},
      {{129, 190}, {145, 146}, {161, 190}},
      {{135, 175}, {155, 175}},
      {{173, 146}, {173, 190}},
      {{198, 146}, {173, 168}, {199, 190}},
      {},
  };
  Point spoke{114, 0};
  for (int corner = 0; corner <= 120; ++corner) {
    strokes.back().push_back({128 + spoke.x, 128 + spoke.y});
    constexpr float kCos = 0.99862953F;  // Of 3 degrees.
    constexpr float kSin = 0.05233596F;
    spoke = {spoke.x * kCos - spoke.y * kSin, spoke.x * kSin + spoke.y * kCos};
  }

  std::vector<Point> sites;
  for (const std::vector<Point>& stroke : strokes) {
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      const Point from = stroke[i - 1];
      const Point span{stroke[i].x - from.x, stroke[i].y - from.y};
      const float length = std::sqrt(span.x * span.x + span.y * span.y);
      const Point unit{span.x / length, span.y / length};
      for (int step = 0; step < static_cast<int>(length * 10); ++step) {
        const float along = static_cast<float>(step) / 10;
        const float across = step % 2 == 0 ? 1 : -1;
        sites.push_back({from.x + along * unit.x - across * unit.y, from.y + along * unit.y + across * unit.x});
      }
    }
  }
  return sites;
}

}  // namespace

const std::vector<Point>& bindingSites() {
  static const std::vector<Point> sites = layOutSites();
  return sites;
}

}  // namespace framepeak
