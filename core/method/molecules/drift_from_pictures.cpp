#include <map>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/method/molecules/drift.h"
#include "core/method/molecules/likeliest_move.h"
#include "core/method/molecules/mean_picture.h"
#include "core/method/molecules/normal_equations.h"
#include "core/method/noise/robust.h"

namespace framepeak {
namespace {

struct Landmark {
  int x;
  int y;
  MeanPicture::Point point;
  int half = 0;
};

/// Places on slopes that are clearly steeper than noise, the steepest first.
std::vector<Landmark> landmarksOf(const MeanPicture& picture) {
  constexpr std::size_t kMostLandmarks = 3000;
  constexpr double kAboveNoise = 60;
  const FrameShape shape = picture.shape();
  const int stride = shape.pixels() > 200 * 200 ? 2 : 1;
  const MeanPicture::Reader reader(picture, {});
  std::vector<Landmark> marks;
  std::vector<double> all;
  for (int y = 0; y < shape.height; y += stride) {
    for (int x = 0; x < shape.width; x += stride) {
      if (const auto point = reader.at(x, y)) {
        marks.push_back({x, y, *point});
        all.push_back(point->steepness());
      }
    }
  }
  if (all.empty()) return {};
  const double least = kAboveNoise * quantile(all, 0.2);
  std::erase_if(marks, [&](const Landmark& mark) { return mark.point.steepness() <= least; });
  std::ranges::stable_sort(marks, std::greater(), [](const Landmark& mark) { return mark.point.steepness(); });
  marks.resize(std::min(marks.size(), kMostLandmarks));
  return marks;
}

/// To a whole pixel: where `later` is brightest on the high side of the landmarks, and darkest on their low side.
Shift roughShift(std::span<const Landmark> marks, const MeanPicture& later, int reach) {
  constexpr std::size_t kEnough = 600;
  const auto scoreAt = [&](int dx, int dy) {
    double sum = 0;
    for (std::size_t i = 0; i < marks.size(); i += marks.size() / kEnough + 1) {
      const int x = marks[i].x + dx;
      const int y = marks[i].y + dy;
      const float along = marks[i].point.alongX * (later.pixel(x + 1, y) - later.pixel(x - 1, y)) +
                          marks[i].point.alongY * (later.pixel(x, y + 1) - later.pixel(x, y - 1));
      if (std::isfinite(along)) sum += along;
    }
    return sum;
  };
  double unmoved = 0;  // What the earlier picture itself would score.
  for (std::size_t i = 0; i < marks.size(); i += marks.size() / kEnough + 1) unmoved += 2 * marks[i].point.steepness();
  const auto [x, y] = likeliestMove(
      reach, scoreAt, [&](double highest, double nearest) { return highest > 1.5 * nearest + 0.2 * unmoved; });
  return {static_cast<float>(x), static_cast<float>(y)};
}

/// Keeps the landmarks that are still steep in `later`. Squares of 16 pixels go to the two halves in turn, so that one
/// molecule's error falls in one half.
void keepLasting(std::vector<Landmark>& marks, const MeanPicture& later, Shift shift) {
  if (marks.empty()) return;
  const MeanPicture::Reader reader(later, shift);
  const float least = marks.back().point.steepness();
  std::erase_if(marks, [&](const Landmark& mark) {
    return reader.at(mark.x, mark.y).value_or(MeanPicture::Point{}).steepness() < least;
  });
  std::map<std::pair<int, int>, int> squares;
  for (Landmark& mark : marks)
    mark.half = squares.try_emplace({mark.x / 16, mark.y / 16}, squares.size() % 2).first->second;
}

/// Gauss-Newton on the shift, the brightness and the background. Places that have changed count for little.
std::optional<Shift> fineShift(const MeanPicture& earlier, const MeanPicture& later, std::span<const Landmark> marks,
                               Shift rough) {
  constexpr std::size_t kFewest = 12;
  constexpr int kRounds = 12;
  NormalEquations<4>::Vector known{};  // The rest of the shift along x and y, a gain and an offset.
  for (int round = 0; round < kRounds; ++round) {
    const Shift half{static_cast<float>(known[0] / 2), static_cast<float>(known[1] / 2)};
    const MeanPicture::Reader first(earlier, {-half.x, -half.y});
    const MeanPicture::Reader second(later, {rough.x + half.x, rough.y + half.y});
    std::vector<std::pair<NormalEquations<4>::Vector, double>> rows;
    std::vector<double> sizes;
    for (const Landmark& mark : marks) {
      const auto a = first.at(mark.x, mark.y);
      const auto b = second.at(mark.x, mark.y);
      if (!a || !b) continue;
      const double level = (double{a->level} + b->level) / 2 - marks.front().point.level;
      rows.push_back({{(a->alongX + b->alongX) / 2, (a->alongY + b->alongY) / 2, level, 1},
                      a->level - b->level - known[2] * level - known[3]});
      sizes.push_back(std::abs(rows.back().second));
    }
    if (rows.size() < kFewest) return std::nullopt;
    const double scale = std::max(2 * quantile(sizes, 0.3), 1e-4 * std::sqrt(marks.front().point.steepness()));
    NormalEquations<4> equations;
    for (const auto& [terms, left] : rows) equations.add(terms, left, 1 / (1 + left * left / (scale * scale)));
    const auto step = equations.solution();
    if (!step) return std::nullopt;
    for (int i = 0; i < 4; ++i) known[i] += i < 2 ? std::clamp((*step)[i], -1.0, 1.0) : (*step)[i];
    if (!std::isfinite(known[0] + known[1])) return std::nullopt;
  }
  return Shift{rough.x + static_cast<float>(known[0]), rough.y + static_cast<float>(known[1])};
}

/// Adds `knot` to the paths from each half of the landmarks, and from all.
void extend(std::array<DriftPath, 3>& paths, const MeanPicture& earlier, const MeanPicture& later,
            DriftPath::Knot before, DriftPath::Knot knot) {
  std::vector<Landmark> marks = landmarksOf(earlier);
  // One molecule's spot matches any other's, so a long move is believed only where the picture was seen to jump.
  const Shift rough = roughShift(marks, later, knot.shotFirst == before.shotFirst ? 2 : kLongestKnock);
  keepLasting(marks, later, rough);
  parallelFor(3, [&](int half) {
    std::vector<Landmark> own = marks;
    std::erase_if(own, [&](const Landmark& mark) { return mark.half == 1 - half; });
    const std::optional<Shift> step = fineShift(earlier, later, own, rough);
    std::vector<DriftPath::Knot>& knots = paths[half].knots;
    if (knots.empty() && step) knots.push_back(before);
    if (knots.empty()) return;
    // Where nothing is left to see, the sample is taken to stand still.
    const Shift from = knots.back().shift;
    knots.push_back(
        {knot.frame, knot.shotFirst, {from.x + step.value_or(Shift{}).x, from.y + step.value_or(Shift{}).y}});
  });
}

}  // namespace

DriftEstimate driftFromPictures(const FrameSource& movie, const std::set<int>& jumps, const std::stop_token& stop) {
  constexpr int kMostFrames = 50;  // Of a longer stretch only the middle is used, which bounds the time.
  const int length = std::max(std::clamp(movie.frameCount() / 2, 1, 25), movie.frameCount() / 40);
  std::array<DriftPath, 3> paths;
  std::optional<MeanPicture> earlier;
  DriftPath::Knot before;
  for (const FrameRange shot : shotsOf(movie.frameCount(), jumps)) {
    const int count = std::max(shot.count / length, 1);
    for (int i = 0; i < count; ++i) {
      throwIfCancelled(stop);
      const FrameRange stretch = shot.share(i, count);
      const FrameRange frames{stretch.first + std::max(stretch.count - kMostFrames, 0) / 2,
                              std::min(stretch.count, kMostFrames)};
      MeanPicture later(movie, frames);
      const DriftPath::Knot knot{frames.first + (frames.count - 1) / 2.0, shot.first};
      if (earlier) extend(paths, *earlier, later, before, knot);
      earlier = std::move(later);
      before = knot;
    }
  }
  return DriftEstimate::of(paths[2], paths[0], paths[1]);
}

}  // namespace framepeak
