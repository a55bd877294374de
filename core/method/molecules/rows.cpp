#include "core/method/molecules/rows.h"

namespace framepeak {

using namespace lives;

namespace {

/// The frames of the movie behind the planes from `first` to `end`, within the shot of `plane`.
FrameRange framesOf(const MovieBox& box, const Plane& plane, float first, float end) {
  const int from = std::clamp(static_cast<int>(std::ceil(first)), plane.shotFirst, plane.shotEnd - 1);
  const int last = std::clamp(static_cast<int>(std::floor(end)) - 1, from, plane.shotEnd - 1);
  return {box.frames[from], box.frames[last] + 1 - box.frames[from]};
}

/// The noise says how sure a Gaussian's place is. What the Gaussian leaves unexplained, and a neighbour, say more.
float uncertaintyOf(const FinishedLife& found) {
  const float misfit = kMisfitDoubt * std::max(found.misfit, 0.0F) * found.life.worth;
  return found.uncertainty * std::sqrt((1 + misfit) / std::max(1 - kCrowdDoubt * found.crowding, 0.1F));
}

}  // namespace

void addEventsOf(const FinishedLife& found, const MovieBox& box, const Calibration& calibration,
                 std::vector<Event>& events) {
  const Life& life = found.life;
  const Camera& camera = calibration.camera;
  if (std::min(life.widthX, life.widthY) < kNarrowestRow || life.worth < kPrice) return;
  for (const bool rises : {true, false}) {
    const float time = rises ? life.start : life.end;
    const auto after = static_cast<int>(std::floor(time + 0.5F));
    if (after < 1 || after >= box.planeCount() || box.planes[after].shotFirst == after) continue;
    if (rises ? found.litSince < life.start : found.litUntil > life.end) continue;

    const Plane& plane = box.planes[after - 1];
    const float x = life.x + plane.shiftX;
    const float y = life.y + plane.shiftY;
    // The edge of the picture hides half of such a spot.
    if (std::min({x, y, box.tile.width - 1 - x, box.tile.height - 1 - y}) < 0.5F) continue;
    const float since = std::max(found.litSince, static_cast<float>(plane.shotFirst));
    const float until = std::min(found.litUntil, static_cast<float>(plane.shotEnd));
    const float shown = kFlank + 1;
    const float litFirst = rises ? life.start : std::max(life.start, life.end - shown);
    const float litEnd = rises ? std::min(life.end, life.start + shown) : life.end;
    const FrameRange lit = framesOf(box, plane, litFirst, litEnd);
    // A part of a frame that is within the noise of nothing is no detection.
    const float slack = std::min(2 / std::sqrt(life.worth / std::min(life.end - life.start, shown)), 0.4F);
    const auto detections = static_cast<int>(std::ceil((rises ? until : life.end) - slack) -
                                             std::floor((rises ? life.start : since) + slack));
    events.push_back({.frame = box.frames[after] - 1,
                      .x = static_cast<float>(box.tile.x) + x + 0.5F,
                      .y = static_cast<float>(box.tile.y) + y + 0.5F,
                      .width = ownWidth(std::sqrt(life.widthX * life.widthY)),
                      .intensity = life.light / camera.scale,
                      .uncertainty = uncertaintyOf(found),
                      .significance = std::sqrt(life.worth),
                      .rises = rises,
                      .before = rises ? framesOf(box, plane, time - shown, time) : lit,
                      .after = rises ? lit : framesOf(box, plane, time, time + shown),
                      .background = found.background / camera.scale + camera.darkest,
                      .backgroundNoise = std::sqrt(found.backgroundVariance / camera.excess) / camera.scale,
                      .detections = std::clamp(detections, 1, Event::kMostDetections)});
  }
}

}  // namespace framepeak
