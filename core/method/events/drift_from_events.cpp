#include <algorithm>
#include <array>

#include "core/base/parallel.h"
#include "core/method/events/drift.h"
#include "core/method/events/normal_equations.h"

namespace framepeak {
namespace {

struct Point {
  float x;
  float y;
  int frame;
  int stretch;
};

/// Points sorted into rows of cells, so that those near a place are quick to find.
class PointGrid {
 public:
  PointGrid(std::vector<Point> points, float reach) : points_(std::move(points)), reach_(reach) {
    std::ranges::stable_sort(points_, {}, [this](const Point& point) { return keyOf(point); });
  }

  /// Calls `visit(dx, dy)` for the points of other stretches within reach of `centre`, or for a share of a great many.
  template <class Visit>
  void around(const Point& centre, Visit&& visit) const {
    constexpr int kSameFlash = 10;  // Frames. One molecule that flashes again at once says nothing of drift.
    const auto key = [this](const Point& point) { return keyOf(point); };
    const int row = keyOf(centre).first;
    std::array<std::span<const Point>, 3> rows;
    for (int i = 0; i < 3; ++i) {
      rows[i] = {std::ranges::lower_bound(points_, std::pair(row + i - 1, centre.x - reach_), {}, key),
                 std::ranges::lower_bound(points_, std::pair(row + i - 1, centre.x + reach_), {}, key)};
    }
    const std::size_t stride = (rows[0].size() + rows[1].size() + rows[2].size()) / 300 + 1;
    for (const std::span<const Point> points : rows) {
      for (std::size_t i = centre.frame % stride; i < points.size(); i += stride) {
        const Point& other = points[i];
        if (other.stretch == centre.stretch || std::abs(other.frame - centre.frame) <= kSameFlash) continue;
        if (std::abs(other.y - centre.y) < reach_) visit(other.x - centre.x, other.y - centre.y);
      }
    }
  }

 private:
  [[nodiscard]] std::pair<int, float> keyOf(const Point& point) const {
    return {static_cast<int>(std::floor(point.y / reach_)), point.x};
  }

  std::vector<Point> points_;
  float reach_;
};

/// The commonest distance from `points` to those of `grid`, to half a pixel.
Shift commonestOffset(std::span<const Point> points, const PointGrid& grid) {
  constexpr int kHalf = 13;
  std::array<std::array<int, 2 * kHalf + 1>, 2 * kHalf + 1> counts{};
  for (const Point& point : points) {
    grid.around(point, [&](float dx, float dy) { ++counts[std::lround(2 * dy) + kHalf][std::lround(2 * dx) + kHalf]; });
  }
  const auto smoothed = [&](int x, int y) {
    int sum = 0;
    for (int i = 0; i < 9; ++i) sum += counts[kHalf + y + i / 3 - 1][kHalf + x + i % 3 - 1] * (i == 4 ? 4 : 1 + i % 2);
    return sum;
  };
  std::pair best(0, 0);
  for (int y = 1 - kHalf; y < kHalf; ++y) {
    for (int x = 1 - kHalf; x < kHalf; ++x) {
      if (smoothed(x, y) > smoothed(best.first, best.second)) best = {x, y};
    }
  }
  return {static_cast<float>(best.first) / 2, static_cast<float>(best.second) / 2};
}

/// One Newton step towards where `points` are likeliest under the density of `grid`, blurred by `blur`.
Shift pullOn(std::span<const Point> points, const PointGrid& grid, float blur) {
  NormalEquations equations(2);
  equations.matrix[0] = {1e-3F};
  equations.matrix[1] = {0, 1e-3F};
  equations.right = {};
  for (const Point& point : points) {
    float density = 0.3F;  // What a point with no neighbour is granted.
    std::array<float, 5> moments{};
    grid.around(point, [&](float dx, float dy) {
      dx /= blur;
      dy /= blur;
      // Nearly a Gaussian, and it ends at three blurs.
      const float root = std::max(1 - (dx * dx + dy * dy) / 9, 0.0F);
      const float slope = root * root * root;
      density += slope * root;
      moments[0] += slope * dx;
      moments[1] += slope * dy;
      moments[2] += slope - 0.6F * root * root * dx * dx;
      moments[3] += slope - 0.6F * root * root * dy * dy;
      moments[4] -= 0.6F * root * root * dx * dy;
    });
    const float x = moments[0] / density;
    const float y = moments[1] / density;
    equations.right[0] += x;
    equations.right[1] += y;
    equations.matrix[0][0] += moments[2] / density + x * x;
    equations.matrix[1][1] += moments[3] / density + y * y;
    equations.matrix[1][0] += moments[4] / density + x * y;
  }
  if (!equations.factor()) return {};
  const NormalEquations::Vector step = equations.solution();
  return {blur * std::clamp(step[0], -1.0F, 1.0F), blur * std::clamp(step[1], -1.0F, 1.0F)};
}

/// From every `stride`th event, beginning with number `first`.
DriftPath pathOf(const std::vector<std::vector<Event>>& stretches, std::size_t first, std::size_t stride) {
  const auto count = static_cast<int>(stretches.size());
  DriftPath path{{}, std::vector<Shift>(count)};
  const auto pointsOf = [&](int stretch, auto&& shiftAt) {
    std::vector<Point> points;
    for (std::size_t i = first; i < stretches[stretch].size(); i += stride) {
      const Event& event = stretches[stretch][i];
      const Shift shift = shiftAt(event.frame);
      points.push_back({event.x - shift.x, event.y - shift.y, event.frame, stretch});
    }
    return points;
  };

  // First roughly, each stretch against the few before it.
  std::vector<Point> placed;
  for (int k = 0; k < count; ++k) {
    double frames = 0;
    for (const Event& event : stretches[k]) frames += event.frame;
    path.frames.push_back(frames / static_cast<double>(stretches[k].size()));
    Shift& shift = path.shifts[k];
    const auto constant = [&](int) { return shift; };
    if (k > 0) {
      shift = path.shifts[k - 1];
      const Shift offset = commonestOffset(pointsOf(k, constant), PointGrid(placed, 6));
      shift = {shift.x - offset.x, shift.y - offset.y};
    }
    std::erase_if(placed, [&](const Point& point) { return point.stretch < k - 6; });
    std::ranges::copy(pointsOf(k, constant), std::back_inserter(placed));
  }

  // Then all against all, ever more sharply.
  for (const float blur : {1.0F, 1.0F, 0.7F, 0.7F, 0.5F, 0.5F, 0.35F, 0.35F, 0.3F, 0.3F, 0.3F}) {
    std::vector<std::vector<Point>> parts;
    placed.clear();
    for (int k = 0; k < count; ++k) {
      std::ranges::copy(parts.emplace_back(pointsOf(k, [&](int frame) { return path.at(frame); })),
                        std::back_inserter(placed));
    }
    const PointGrid grid(placed, 3 * blur);
    const float share = 1 - 1.0F / static_cast<float>(count);  // The others move towards it too.
    parallelFor(count, [&](int k) {
      const Shift pull = pullOn(parts[k], grid, blur);
      path.shifts[k] = {path.shifts[k].x - share * pull.x, path.shifts[k].y - share * pull.y};
    });
  }
  return path;
}

}  // namespace

DriftEstimate driftFromEvents(const std::vector<std::vector<Event>>& stretches) {
  if (stretches.size() < 2) return {};
  return DriftEstimate::of(pathOf(stretches, 0, 1), pathOf(stretches, 0, 2), pathOf(stretches, 1, 2));
}

}  // namespace framepeak
