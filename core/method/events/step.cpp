#include "core/method/events/step.h"

#include "core/method/events/spot_view.h"

namespace framepeak {
namespace {

/// What one frame shows of a spot: its light, and its first moments along x and y, which a neighbour would change.
using Look = Quad;

/// Noise moves a look's three figures by squares that add up to this in fewer than 1 of 100 frames.
constexpr float kChanged = 12;

/// The frames on one side of a boundary, nearest first, up to a cut. Copies of a frame are left out.
struct Side {
  std::array<int, Step::kMostFrames + 1> frames{};
  std::array<Look, Step::kMostFrames + 1> looks{};
  int available = 0;
  int first = 0;  ///< 1 if the nearest frame is the one in which the molecule switched.
  int end = 0;
  Look variance{};

  Side(const Footage& footage, int nearest, int way) {
    frames[available++] = nearest;
    for (int frame = nearest + way; std::abs(frame - nearest) <= Step::kMostFrames; frame += way) {
      const int pair = way > 0 ? frame - 1 : frame;
      if (footage.changeAfter(pair).isCut != 0) break;
      if (!footage.shot(pair).isRepeated) frames[available++] = frame;
    }
  }

  [[nodiscard]] int count() const { return end - first; }
  [[nodiscard]] Look mean() const {
    Look sum{};
    for (int i = first; i < end; ++i) sum += looks[i];
    return sum / static_cast<float>(count());
  }
  [[nodiscard]] FrameRange range() const {
    return {std::min(frames[first], frames[end - 1]), std::abs(frames[end - 1] - frames[first]) + 1};
  }
};

class StepMeter {
 public:
  StepMeter(const Footage& footage, const Calibration& calibration, const Candidate& candidate)
      : calibration_(calibration),
        sides_{Side(footage, candidate.frame, -1), Side(footage, candidate.frame + 1, 1)},
        lit_(sides_[candidate.sign > 0 ? 0 : 1]),
        dark_(sides_[candidate.sign > 0 ? 1 : 0]),
        view_(footage, calibration, candidate.x, candidate.y, candidate.frame, reachOf(sides_)),
        side_(view_.area().width),
        filters_{Patch(side_), Patch(side_), Patch(side_)} {
    for (const Side& side : sides_) {
      for (int i = 0; i < std::min(side.available, 2); ++i) view_.prefetch(side.frames[i]);
    }
    const auto centre = static_cast<float>(side_) / 2;
    drawSpot(centre, centre, calibration.width, spot_, filters_[1], filters_[2]);
    filters_[0] = spot_;
    for (int i = 0; i < spot_.quadCount(); ++i) {
      const Quad trust = view_.sound()[i] / (1 + 0.5F * view_.extraVariance()[i]);
      for (Patch& filter : filters_) filter[i] *= trust;
    }
    for (Side& side : sides_) look(side);
  }

  std::optional<Step> measure(float least) {
    for (Side& side : sides_) {
      if (side.available > 1) look(side);
      const Patch variance = varianceOf(pixelsOf(side, 0));
      for (int k = 0; k < 3; ++k) {
        side.variance[k] = variance.sum([&](int i) { return variance[i] * filters_[k][i] * filters_[k][i]; });
      }
      side.variance[3] = 1;
      side.variance = side.variance * calibration_.shortExcess + 1e-12F;
    }
    const float litShare = switchingShare(lit_, 1);
    const float darkShare = switchingShare(dark_, -1);
    if (std::max(litShare, darkShare) > 1) return std::nullopt;  // Most of this step is the next or the last frame's.
    if (litShare > 0 || darkShare > 0) (litShare > darkShare ? lit_ : dark_).first = 1;
    grow(dark_);
    grow(lit_);

    // A short flash may be too dim to end the growth, and the frames before it would then thin it out.
    int bestEnd = lit_.end;
    float best = 0;
    const float darkLight = dark_.mean()[0];
    for (; lit_.end > lit_.first; --lit_.end) {
      const float score = (lit_.mean()[0] - darkLight) /
                          std::sqrt(excess() * (lit_.variance[0] / lit_.count() + dark_.variance[0] / dark_.count()));
      if (score <= best) continue;
      best = score;
      bestEnd = lit_.end;
    }
    lit_.end = bestEnd;
    if (best * std::sqrt(calibration_.shortExcess) < least) return std::nullopt;
    return picture();
  }

  std::optional<float> plainScore(int span) {
    for (Side& side : sides_) {
      if (side.available < span) return std::nullopt;
      while (side.end < span) look(side);
    }
    if (view_.sound().dot(view_.sound()) < static_cast<float>(side_ * side_)) return std::nullopt;
    const Step step = picture(false);
    return spot_.sum([&](int i) { return spot_[i] * step.weight[i] * step.light[i]; }) /
           std::sqrt(spot_.sum([&](int i) { return spot_[i] * step.weight[i] * spot_[i]; }));
  }

 private:
  static FrameRange reachOf(const std::array<Side, 2>& sides) {
    const int first = sides[0].frames[sides[0].available - 1];
    return {first, sides[1].frames[sides[1].available - 1] + 1 - first};
  }

  Patch& pixelsOf(const Side& side, int i) {
    // Kept from call to call, as they are too large for a small thread's stack.
    thread_local std::vector<Patch> patches(std::size_t{2} * (Step::kMostFrames + 1), Patch(0));
    Patch& patch = patches[2 * i + (&side == &lit_ ? 0 : 1)];
    patch.resize(side_);
    return patch;
  }

  /// Reads one more frame.
  void look(Side& side) {
    if (side.end + 2 < side.available) view_.prefetch(side.frames[side.end + 2]);
    Patch& pixels = pixelsOf(side, side.end);
    view_.read(side.frames[side.end], pixels);
    std::array<Quad, 3> sums{};
    for (int i = 0; i < pixels.quadCount(); ++i) {
      for (int k = 0; k < 3; ++k) sums[k] += pixels[i] * filters_[k][i];
    }
    side.looks[side.end++] = Look{total(sums[0]), total(sums[1]), total(sums[2]), 0};
  }

  [[nodiscard]] Patch varianceOf(const Patch& level) const {
    const Camera& camera = calibration_.camera;
    Patch variance(side_);
    variance.fill(
        [&](int i) { return 1 + camera.slope * larger(level[i] - camera.darkest, Quad{}) + view_.extraVariance()[i]; });
    return variance;
  }

  /// How much more of the step lies between a side's two nearest frames, or 0 if that is noise or another molecule.
  [[nodiscard]] float switchingShare(const Side& side, float way) const {
    if (side.end < 2) return 0;
    const Look more = way * (side.looks[1] - side.looks[0]);
    if (more[0] <= 0 || more[0] * more[0] < 4 * 2 * side.variance[0]) return 0;
    const Look main = lit_.looks[0] - dark_.looks[0];
    if (main[0] <= 0) return 0;
    const float share = more[0] / main[0];
    const Look aside = more - share * main;
    // Where more is going on, another molecule is the likelier cause, and the places must agree better.
    const Side& other = &side == &lit_ ? dark_ : lit_;
    const Look unrest = other.end < 2 ? Look{} : other.looks[1] - other.looks[0];
    const bool isCalm = share <= 1 && total(unrest * unrest / other.variance) < 2 * 8;
    return total(aside * aside / side.variance) < (isCalm ? 10 : 3) * 2 * (1 + share + share * share) ? share : 0;
  }

  /// Adds frames for as long as they look like those before them.
  void grow(Side& side) {
    const int looked = side.end;
    Look sum = side.looks[side.first];
    int end = side.first + 1;
    for (; end < std::min(side.available, side.first + Step::kMostFrames); ++end) {
      if (end >= looked) look(side);
      const auto count = static_cast<float>(end - side.first);
      const Look change = side.looks[end] - sum / count;
      if (total(change * change / side.variance) > kChanged * (1 + 1 / count)) break;
      sum += side.looks[end];
    }
    side.end = end;
  }

  [[nodiscard]] float excess() const {
    return calibration_.excessFor(2.0F * lit_.count() * dark_.count() / (lit_.count() + dark_.count()));
  }

  Patch meanOf(const Side& side) {
    Patch mean = pixelsOf(side, side.first);
    for (int k = side.first + 1; k < side.end; ++k) {
      const Patch& pixels = pixelsOf(side, k);
      mean.fill([&](int i) { return mean[i] + pixels[i]; });
    }
    mean.fill([&, share = 1.0F / side.count()](int i) { return mean[i] * share; });
    return mean;
  }

  Step picture(bool withExcess = true) {
    Step step{view_.area(), sides_[0].range(), sides_[1].range(), Patch(side_), Patch(side_)};
    const Patch lit = meanOf(lit_);
    Patch level = meanOf(dark_);
    const float perLit = 1.0F / lit_.count();
    const float perDark = 1.0F / dark_.count();
    step.light.fill([&](int i) { return lit[i] - level[i]; });
    // The mean of all frames shares no noise with their step, so weights that come from it favour no outcome.
    level.fill([&, share = perDark / (perLit + perDark)](int i) { return level[i] + share * step.light[i]; });
    const Patch variance = varianceOf(level.smoothed());
    const float light = std::max((lit_.mean()[0] - dark_.mean()[0]) / (spot_.dot(filters_[0]) + 1e-12F), 0.0F);
    const float ownNoise = calibration_.camera.slope * light * (perLit - perDark);
    const float factor = withExcess ? excess() : 1;
    step.weight.fill([&](int i) {
      const Quad pooled = variance[i] * (perLit + perDark);
      return view_.sound()[i] / (factor * larger(pooled + ownNoise * spot_[i], pooled * 0.5F));
    });
    return step;
  }

  const Calibration& calibration_;
  std::array<Side, 2> sides_;  ///< Before and after.
  Side& lit_;
  Side& dark_;
  SpotView view_;
  int side_;
  Patch spot_{side_};
  std::array<Patch, 3> filters_;
};

}  // namespace

std::optional<Step> measureStep(const Footage& footage, const Calibration& calibration, const Candidate& candidate,
                                float least) {
  return StepMeter(footage, calibration, candidate).measure(least);
}

std::optional<float> plainScore(const Footage& footage, const Calibration& calibration, const Candidate& candidate) {
  if (footage.changeAfter(candidate.frame).isCut != 0 || footage.shot(candidate.frame).isRepeated) return std::nullopt;
  return StepMeter(footage, calibration, candidate).plainScore(candidate.span);
}

}  // namespace framepeak
