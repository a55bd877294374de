#include "core/method/events/event_fit.h"

#include <tuple>

#include "core/method/events/spot_fit.h"

namespace framepeak {
namespace {

template <class A, class B>
float squaredDistance(const A& a, const B& b) {
  const auto dx = static_cast<float>(a.x - b.x);
  const auto dy = static_cast<float>(a.y - b.y);
  return dx * dx + dy * dy;
}

/// A spot at the candidate's pixel, with the light that fits best there.
Spot startOf(const Step& step, float width) {
  const int side = step.light.side();
  const auto centre = static_cast<float>(side) / 2;
  Patch shape(side);
  Patch unused(side);
  drawSpot(centre, centre, width, shape, unused, unused);
  const float light = shape.sum([&](int i) { return shape[i] * step.weight[i] * step.light[i]; }) /
                      shape.sum([&](int i) { return shape[i] * step.weight[i] * shape[i]; });
  return {light, centre, centre, width};
}

float squaredSignal(const Spot& spot) {
  return spot.light * spot.light / spot.lightVariance;
}

/// One spot of a fit, fitted again with its width free. Nothing if the data do not settle it.
std::optional<SpotFit> widenedFit(const SpotFit& fit, int spot, const Step& step) {
  SpotFit free{{fit.spots[spot]}, 1};
  const bool isSettled = fit.count == 1 ? free.refine(step, true) : free.refine(fit.withOnly(spot, step), true);
  return isSettled ? std::optional(free) : std::nullopt;
}

/// Adds neighbours for as long as each explains clearly more than noise, and the spots' own odd shape, could.
void addNeighbours(SpotFit& fit, const Step& step, const Calibration& calibration) {
  const float needed = 12 + 3 * calibration.misfit * squaredSignal(fit.spots[0]);
  const float squaredWidth = calibration.width * calibration.width;
  while (fit.count < SpotFit::kMostSpots) {
    SpotFit more = fit;
    if (!more.addSpot(step) || !more.refine(step) || !(more.misfit < fit.misfit - needed)) return;
    for (int a = 0; a < more.count; ++a) {
      for (int b = 0; b < a; ++b) {
        if (squaredDistance(more.spots[a], more.spots[b]) < 1.4F * squaredWidth) return;
      }
    }
    // A molecule out of focus is one wide spot, and not two that touch.
    const Spot& added = more.spots[fit.count];
    if (added.light > 0 && squaredDistance(added, more.spots[0]) < 12 * squaredWidth) {
      const std::optional<SpotFit> wide = widenedFit(fit, 0, step);
      if (wide && wide->misfit < more.misfit + 0.5F * needed) return;
    }
    fit = more;
  }
}

/// Beside a neighbour, light can be traded between the two although each is surely there. So that counts for half.
float significanceOf(const Spot& spot, const SpotFit& fit) {
  if (fit.count == 1) return spot.significance();
  return std::min(spot.light / std::sqrt(spot.ownVariance), 2 * spot.significance());
}

/// From the pixel under the spot in the dark frames.
void describeBackground(Event& event, const Footage& footage, const Camera& camera) {
  const FrameRange dark = event.rises ? event.before : event.after;
  const std::size_t pixel = static_cast<std::size_t>(event.y) * footage.shape().width + static_cast<int>(event.x);
  for (int frame = dark.first; frame < dark.end(); ++frame) {
    event.background += visitSampleType(footage.shape().type, [&]<class Sample>(Sample) {
      return static_cast<float>(reinterpret_cast<const Sample*>(footage.shot(frame).pixels)[pixel]) / dark.count;
    });
  }
  if (!std::isfinite(event.background)) event.background = camera.darkest / camera.scale;
  event.backgroundNoise = std::sqrt(camera.varianceAt(event.background * camera.scale)) / camera.scale;
  event.detections = (event.rises ? event.after : event.before).count + 1;
}

}  // namespace

std::vector<Candidate> withoutEchoes(std::span<const Candidate> candidates, FrameRange frames, float width) {
  const float closest = std::max(1.3F * width * width, 2.0F);
  const auto rows = static_cast<int>(std::sqrt(closest));
  const auto isEcho = [&](const Candidate& longer) {
    for (int frame = longer.frame - longer.span + 1; longer.span > 1 && frame < longer.frame + longer.span; ++frame) {
      const Candidate from{frame, static_cast<std::uint16_t>(std::max(longer.y - rows, 0))};
      for (auto other = std::ranges::lower_bound(candidates, from);
           other != candidates.end() && other->frame == frame && other->y <= longer.y + rows; ++other) {
        if (other->span < longer.span && other->sign == longer.sign && squaredDistance(*other, longer) <= closest) {
          return true;
        }
      }
    }
    return false;
  };
  std::vector<Candidate> kept;
  std::remove_copy_if(std::ranges::lower_bound(candidates, Candidate{frames.first}),
                      std::ranges::lower_bound(candidates, Candidate{frames.end()}), std::back_inserter(kept), isEcho);
  return kept;
}

void fitEvents(const Footage& footage, const Calibration& calibration, const Candidate& candidate, float sigma,
               std::vector<Event>& events) {
  const std::optional<Step> step = measureStep(footage, calibration, candidate, 0.7F * sigma);
  if (!step) return;
  const float width = calibration.width;
  const Spot start = startOf(*step, width);
  SpotFit fit{{start}, 1};
  if (!(start.light > 0) || !fit.refine(*step)) return;
  addNeighbours(fit, *step, calibration);

  const FrameShape shape = footage.shape();
  for (int k = 0; k < fit.count; ++k) {
    const Spot& spot = fit.spots[k];
    const float significance = significanceOf(spot, fit);
    // The frames were chosen to make the step look its best, which flatters noise too.
    if (!(significance > 1.03F * sigma) || squaredDistance(spot, start) > 9 * width * width) continue;
    // Narrower is a hot pixel or a cosmic ray. Wider is a change in the background. In a crowd, it must be plainly so.
    const std::optional<SpotFit> free = widenedFit(fit, k, *step);
    const bool isSpot = free && free->spots[0].width > 0.6F * width && free->spots[0].width < 2.3F * width;
    if (!isSpot && (fit.count == 1 || (free && fit.misfit - free->misfit > 9))) continue;
    const Spot& sized = isSpot ? free->spots[0] : spot;
    Event event{.frame = candidate.frame,
                .x = static_cast<float>(step->area.x) + 0.5F + spot.x,
                .y = static_cast<float>(step->area.y) + 0.5F + spot.y,
                .width = ownWidth(sized.width),
                .intensity = sized.light / calibration.camera.scale,
                .uncertainty = std::sqrt(spot.placeVariance),
                .significance = significance,
                .rises = candidate.sign < 0,
                .before = step->before,
                .after = step->after};
    if (!(event.x >= 0 && event.y >= 0 && event.x < shape.width && event.y < shape.height)) continue;
    describeBackground(event, footage, calibration.camera);
    events.push_back(event);
  }
}

bool replaces(const Event& better, const Event& event, float width) {
  const auto rank = [](const Event& e) { return std::tuple(e.significance, -e.frame, e.y, e.x); };
  const auto pixelOf = [](const Event& e) { return std::tuple(e.frame, static_cast<int>(e.y), static_cast<int>(e.x)); };
  if (pixelOf(better) == pixelOf(event)) return rank(better) > rank(event);
  if (better.rises != event.rises) return false;
  const float scatter = better.uncertainty * better.uncertainty + event.uncertainty * event.uncertainty;
  // Within one frame no fit can tell spots apart that are closer than their width. Across frames it can.
  const float apart = better.frame == event.frame ? 1 : 0.12F;
  if (squaredDistance(better, event) > std::min(apart * width * width + 8 * scatter, 4 * width * width)) return false;
  // Two steps of one place are different ones if either fit stopped short of the other.
  const auto spans = [](const Event& a, const Event& b) {
    return b.frame >= a.before.first && b.frame + 1 < a.after.end();
  };
  const bool isSameTime = std::abs(better.frame - event.frame) <= 1 || (spans(better, event) && spans(event, better));
  return isSameTime && rank(better) > rank(event);
}

std::optional<SpotSample> sampleSpot(const Footage& footage, const Calibration& calibration,
                                     const Candidate& candidate) {
  constexpr float kLeastSignificance = 6.5F;
  constexpr float kSinglePixel = 0.55F;
  const std::optional<Step> step = measureStep(footage, calibration, candidate, 0.8F * kLeastSignificance);
  if (!step) return std::nullopt;
  SpotFit fit{{startOf(*step, calibration.width)}, 1};
  if (!(fit.spots[0].light > 0) || !fit.refine(*step)) return std::nullopt;
  const Spot fixed = fit.spots[0];
  const float pixels = step->weight.sum([&](int i) { return step->weight[i] > 0 ? quadOf(1) : Quad{}; });
  const float misfit = (fit.misfit * calibration.shortExcess - pixels) / squaredSignal(fixed);
  if (!(fixed.significance() > kLeastSignificance) || !fit.refine(*step, true)) return std::nullopt;
  const float width = fit.spots[0].width;
  if (width < kSinglePixel || width > static_cast<float>(step->light.side())) return std::nullopt;
  return SpotSample{fixed.significance(), width, misfit};
}

}  // namespace framepeak
