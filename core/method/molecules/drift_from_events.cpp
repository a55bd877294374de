#include <algorithm>
#include <array>

#include "core/base/parallel.h"
#include "core/method/molecules/drift.h"
#include "core/method/molecules/likeliest_move.h"
#include "core/method/molecules/normal_equations.h"
#include "core/method/molecules/rows.h"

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
    const std::size_t stride = (rows[0].size() + rows[1].size() + rows[2].size()) / 600 + 1;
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
  constexpr int kHalf = 2 * kLongestKnock + 1;
  std::array<std::array<int, 2 * kHalf + 1>, 2 * kHalf + 1> counts{};
  for (const Point& point : points) {
    grid.around(point, [&](float dx, float dy) { ++counts[std::lround(2 * dy) + kHalf][std::lround(2 * dx) + kHalf]; });
  }
  const auto smoothed = [&](int x, int y) {
    int sum = 0;
    for (int i = 0; i < 9; ++i) sum += counts[kHalf + y + i / 3 - 1][kHalf + x + i % 3 - 1] * (i == 4 ? 4 : 1 + i % 2);
    return sum;
  };
  const auto [x, y] = likeliestMove(kHalf - 1, smoothed, [](int highest, int nearest) {
    // Both counts are noisy, and on a regular grid the highest is the luckiest of hundreds.
    return highest > 1.3 * nearest + 6 * std::sqrt(highest + nearest);
  });
  return {static_cast<float>(x) / 2, static_cast<float>(y) / 2};
}

/// One Newton step towards where `points` are likeliest under the density of `grid`, blurred by `blur`.
Shift pullOn(std::span<const Point> points, const PointGrid& grid, float blur) {
  NormalEquations<2> equations;
  equations.matrix = {{{1e-3, 0}, {0, 1e-3}}};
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
  const auto [x, y] = equations.solution().value_or(NormalEquations<2>::Vector{});
  return {blur * static_cast<float>(std::clamp(x, -1.0, 1.0)), blur * static_cast<float>(std::clamp(y, -1.0, 1.0))};
}

/// Events of one shot that follow each other, enough of them to show the sample.
struct Stretch {
  std::span<const Event> events;
  int shotFirst;
};

std::vector<Stretch> stretchesOf(const DriftClues& clues, int frameCount) {
  constexpr int kFewestEvents = 150;
  constexpr int kFewestFrames = 25;
  constexpr int kMostStretches = 40;
  const int size = std::max(kFewestEvents, static_cast<int>(clues.events.size()) / kMostStretches);
  std::vector<Stretch> stretches;
  for (const FrameRange shot : shotsOf(frameCount, clues.jumps)) {
    const std::span<const Event> events = eventsIn(clues.events, shot);
    const FrameRange all{0, static_cast<int>(events.size())};
    if (all.count < kFewestEvents / 3) continue;
    const int count = std::max(std::min((all.count + size / 2) / size, shot.count / kFewestFrames), 1);
    for (int i = 0; i < count; ++i) {
      const FrameRange share = all.share(i, count);
      const bool isApart = i == 0 || events[share.end() - 1].frame > stretches.back().events.back().frame;
      if (isApart) stretches.push_back({events.subspan(share.first, share.count), shot.first});
    }
  }
  return stretches;
}

/// A path through every `stride`th event of the stretches, beginning with number `first`.
class Tracker {
 public:
  /// Lays each stretch roughly on the few before it.
  Tracker(std::span<const Stretch> stretches, std::size_t first, std::size_t stride)
      : stretches_(stretches), first_(first), stride_(stride) {
    constexpr int kRemembered = 6;
    std::vector<Point> placed;
    Shift shift;
    for (int k = 0; k < std::ssize(stretches); ++k) {
      const auto constant = [&](int) { return shift; };
      const Shift offset = commonestOffset(pointsOf(k, constant), PointGrid(placed, kLongestKnock));
      shift = {shift.x - offset.x, shift.y - offset.y};
      std::erase_if(placed, [&](const Point& point) { return point.stretch < k - kRemembered; });
      std::ranges::copy(pointsOf(k, constant), std::back_inserter(placed));
      double frames = 0;
      for (const Event& event : stretches[k].events) frames += event.frame;
      path_.knots.push_back({frames / static_cast<double>(stretches[k].events.size()), stretches[k].shotFirst, shift});
    }
  }

  /// For each sudden step, the last frame whose events fit the others better with the shift before it.
  [[nodiscard]] std::set<int> knocks() const {
    std::set<int> frames;
    for (const int step : path_.suddenSteps()) {
      std::vector<Point> placed;
      for (int k = 0; k < std::ssize(stretches_); ++k) {
        std::ranges::copy(pointsOf(k, [&](int) { return path_.knots[k].shift; }), std::back_inserter(placed));
      }
      const PointGrid grid(placed, 0.6F);
      const auto fitOf = [&](const Event& event, int stretch, Shift shift) {
        int neighbours = 0;
        grid.around({event.x - shift.x, event.y - shift.y, event.frame, stretch}, [&](float, float) { ++neighbours; });
        return std::sqrt(neighbours);
      };
      std::pair<double, int> best(0, stretches_[step - 1].events.front().frame);
      double lead = 0;
      for (const int k : {step - 1, step}) {
        for (const Event& event : stretches_[k].events) {
          lead += fitOf(event, k, path_.knots[step - 1].shift) - fitOf(event, k, path_.knots[step].shift);
          best = std::max(best, {lead, event.frame});
        }
      }
      frames.insert(best.second);
    }
    return frames;
  }

  /// Lays all on all, ever more sharply.
  [[nodiscard]] DriftPath refined() const {
    DriftPath path = path_;
    const auto count = static_cast<int>(stretches_.size());
    for (const float blur : {0.7F, 0.7F, 0.5F, 0.5F, 0.35F, 0.35F, 0.3F, 0.3F, 0.3F}) {
      std::vector<std::vector<Point>> parts;
      std::vector<Point> placed;
      for (int k = 0; k < count; ++k) {
        std::ranges::copy(parts.emplace_back(pointsOf(k, [&](int frame) { return path.at(frame); })),
                          std::back_inserter(placed));
      }
      const PointGrid grid(placed, 3 * blur);
      const float share = 1 - 1.0F / static_cast<float>(count);  // The others move towards it too.
      parallelFor(count, [&](int k) {
        const Shift pull = pullOn(parts[k], grid, blur);
        Shift& shift = path.knots[k].shift;
        shift = {shift.x - share * pull.x, shift.y - share * pull.y};
      });
    }
    return path;
  }

 private:
  [[nodiscard]] std::vector<Point> pointsOf(int stretch, const std::function<Shift(int)>& shiftAt) const {
    std::vector<Point> points;
    for (std::size_t i = first_; i < stretches_[stretch].events.size(); i += stride_) {
      const Event& event = stretches_[stretch].events[i];
      const Shift shift = shiftAt(event.frame);
      points.push_back({event.x - shift.x, event.y - shift.y, event.frame, stretch});
    }
    return points;
  }

  std::span<const Stretch> stretches_;
  std::size_t first_;
  std::size_t stride_;
  DriftPath path_;
};

}  // namespace

DriftEstimate driftFromEvents(DriftClues clues, int frameCount) {
  // Nothing stays lit in a blinking movie, so only the events can show that it was knocked.
  clues.jumps.merge(Tracker(stretchesOf(clues, frameCount), 0, 1).knocks());
  const std::vector<Stretch> stretches = stretchesOf(clues, frameCount);
  if (stretches.size() < 2) return {};
  return DriftEstimate::of(Tracker(stretches, 0, 1).refined(), Tracker(stretches, 0, 2).refined(),
                           Tracker(stretches, 1, 2).refined());
}

}  // namespace framepeak
