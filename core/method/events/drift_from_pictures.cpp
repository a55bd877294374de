#include <map>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/method/events/drift.h"
#include "core/method/events/footage.h"
#include "core/method/events/normal_equations.h"
#include "core/method/events/patch.h"
#include "core/method/noise/robust.h"

namespace framepeak {
namespace {

constexpr int kSide = 8;  // Of the square from which a picture is read between its pixels.

/// The mean of some frames, without hot pixels.
class MeanPicture {
 public:
  MeanPicture(const FrameSource& movie, FrameRange frames) : shape_(movie.shape()), values_(shape_.pixels()) {
    std::vector<float> sums(shape_.pixels());
    Footage footage(movie);
    for (int first = frames.first; first < frames.end(); first += coreCount()) {
      footage.slideTo({first, std::min({coreCount(), frames.end() - first})});
      for (int frame = first; frame < footage.held().end(); ++frame) {
        visitSampleType(shape_.type, [&]<class Sample>(Sample) {
          const auto* pixels = reinterpret_cast<const Sample*>(footage.shot(frame).pixels);
          for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += pixels[i];
        });
      }
    }
    const std::size_t width = shape_.width;
    for (std::size_t i = 0; i < sums.size(); ++i) {
      const bool isInside = i >= width && i + width < sums.size();
      const float most = isInside ? std::max({sums[i - 1], sums[i + 1], sums[i - width], sums[i + width]}) : sums[i];
      values_[i] = std::min(sums[i], most) / static_cast<float>(frames.count);
    }
  }

  /// Reads the picture, blurred by a pixel, at whole pixels plus one shift: its value and its slopes along x and y.
  class Reader {
   public:
    Reader(const MeanPicture& picture, Shift shift)
        : picture_(picture),
          left_(static_cast<int>(std::floor(shift.x)) - kSide / 2 + 1),
          top_(static_cast<int>(std::floor(shift.y)) - kSide / 2 + 1) {
      drawSpot(shift.x - left_, shift.y - top_, 1, filters_[0], filters_[1], filters_[2]);
    }

    /// Not a number where the square leaves the picture.
    [[nodiscard]] Quad at(int x, int y) const {
      const FrameShape shape = picture_.shape_;
      if (!Region{0, 0, shape.width - kSide + 1, shape.height - kSide + 1}.contains(x + left_, y + top_))
        return quadOf(NAN);
      const float* corner = &picture_.values_[static_cast<std::size_t>(y + top_) * shape.width + x + left_];
      const float centre = corner[kSide / 2 * shape.width + kSide / 2];
      Patch pixels(kSide);
      pixels.fill([&](int i) { return quadFrom(corner + i / 2 * shape.width + i % 2 * 4) - centre; });
      return Quad{centre + pixels.dot(filters_[0]), pixels.dot(filters_[1]), pixels.dot(filters_[2]), 0};
    }

   private:
    const MeanPicture& picture_;
    int left_;
    int top_;
    std::array<Patch, 3> filters_{Patch(kSide), Patch(kSide), Patch(kSide)};
  };

  [[nodiscard]] FrameShape shape() const { return shape_; }

 private:
  FrameShape shape_;
  std::vector<float> values_;
};

struct Landmark {
  int x;
  int y;
  float steepness;
  int half = 0;
};

/// Places on slopes that are clearly steeper than noise, in both pictures. Squares of 16 pixels go to the two halves
/// in turn, so that one molecule's error falls in one half.
std::vector<Landmark> landmarksOf(const MeanPicture& earlier, const MeanPicture& later) {
  constexpr std::size_t kMostLandmarks = 3000;
  const FrameShape shape = earlier.shape();
  const int stride = shape.pixels() > 200 * 200 ? 2 : 1;
  const MeanPicture::Reader first(earlier, {});
  const MeanPicture::Reader second(later, {});
  std::vector<Landmark> marks;
  std::vector<double> all;
  for (int y = 0; y < shape.height; y += stride) {
    for (int x = 0; x < shape.width; x += stride) {
      const Quad a = first.at(x, y);
      const Quad b = second.at(x, y);
      if (!std::isfinite(total(a + b))) continue;
      marks.push_back({x, y, std::min(a[1] * a[1] + a[2] * a[2], b[1] * b[1] + b[2] * b[2])});
      all.push_back(marks.back().steepness);
    }
  }
  if (all.empty()) return {};
  const double least = 60 * quantile(all, 0.2);
  std::erase_if(marks, [&](const Landmark& mark) { return mark.steepness <= least; });
  std::ranges::stable_sort(marks, std::greater(), &Landmark::steepness);
  marks.resize(std::min(marks.size(), kMostLandmarks));
  std::map<std::pair<int, int>, int> squares;
  for (Landmark& mark : marks) {
    mark.half = squares.try_emplace({mark.x / 16, mark.y / 16}, squares.size() % 2).first->second;
  }
  return marks;
}

/// Gauss-Newton on the shift, the brightness and the background. Places that have changed count for little.
std::optional<Shift> shiftBetween(const MeanPicture& earlier, const MeanPicture& later,
                                  std::span<const Landmark> marks) {
  constexpr std::size_t kFewest = 12;
  Shift shift;
  float gain = 0;
  float offset = 0;
  for (int round = 0; round < 16; ++round) {
    const MeanPicture::Reader first(earlier, {-shift.x / 2, -shift.y / 2});
    const MeanPicture::Reader second(later, {shift.x / 2, shift.y / 2});
    std::vector<Quad> means;
    std::vector<float> left;
    std::vector<double> sizes;
    for (const Landmark& mark : marks) {
      const Quad a = first.at(mark.x, mark.y);
      const Quad b = second.at(mark.x, mark.y);
      if (!std::isfinite(total(a + b))) continue;
      means.push_back((a + b) / 2);
      left.push_back(a[0] - b[0] - gain * means.back()[0] - offset);
      sizes.push_back(std::abs(left.back()));
    }
    if (sizes.size() < kFewest) return std::nullopt;
    const float unit = std::sqrt(marks.front().steepness);
    const float scale = std::max(static_cast<float>(quantile(sizes, 0.3)) * 2, 1e-4F * unit);
    const float level = means.front()[0];
    NormalEquations equations(4);
    equations.matrix = {};
    equations.right = {};
    for (std::size_t i = 0; i < means.size(); ++i) {
      const std::array terms{means[i][1] / unit, means[i][2] / unit, (means[i][0] - level) / unit, 1.0F};
      const float trust = 1 / (1 + (left[i] / scale) * (left[i] / scale));
      for (int a = 0; a < 4; ++a) {
        for (int b = 0; b <= a; ++b) equations.matrix[a][b] += trust * terms[a] * terms[b];
        equations.right[a] += trust * terms[a] * left[i] / unit;
      }
    }
    if (!equations.factor()) return std::nullopt;
    const NormalEquations::Vector step = equations.solution();
    shift = {shift.x + std::clamp(step[0], -1.0F, 1.0F), shift.y + std::clamp(step[1], -1.0F, 1.0F)};
    gain += step[2];
    offset += step[3] * unit - step[2] * level;
    if (!std::isfinite(shift.x + shift.y)) return std::nullopt;
  }
  return shift;
}

}  // namespace

DriftEstimate driftFromPictures(const FrameSource& movie, std::span<const FrameRange> stretches,
                                const std::stop_token& stop) {
  constexpr int kMostFrames = 50;
  std::array<DriftPath, 3> paths;  // From each half of the landmarks, and from all.
  std::optional<MeanPicture> earlier;
  double earlierFrame = 0;
  for (const FrameRange stretch : stretches) {
    throwIfCancelled(stop);
    const FrameRange frames{stretch.first + std::max(stretch.count - kMostFrames, 0) / 2,
                            std::min(stretch.count, kMostFrames)};
    MeanPicture later(movie, frames);
    const double frame = frames.first + (frames.count - 1) / 2.0;
    if (earlier) {
      const std::vector<Landmark> marks = landmarksOf(*earlier, later);
      parallelFor(3, [&](int half) {
        std::vector<Landmark> own = marks;
        std::erase_if(own, [&](const Landmark& mark) { return mark.half == 1 - half; });
        // Where nothing is left to see, the sample is taken to stand still.
        const std::optional<Shift> shift = shiftBetween(*earlier, later, own);
        DriftPath& path = paths[half];
        if (path.frames.empty() && shift) path = {{earlierFrame}, {{}}};
        if (path.frames.empty()) return;
        path.frames.push_back(frame);
        path.shifts.push_back(
            {path.shifts.back().x + shift.value_or(Shift{}).x, path.shifts.back().y + shift.value_or(Shift{}).y});
      });
    }
    earlier = std::move(later);
    earlierFrame = frame;
  }
  return DriftEstimate::of(paths[2], paths[0], paths[1]);
}

}  // namespace framepeak
