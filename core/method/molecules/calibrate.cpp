#include "core/method/molecules/calibrate.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/method/molecules/camera.h"
#include "core/method/molecules/host_explainer.h"
#include "core/method/molecules/refusals.h"
#include "core/method/molecules/samples.h"
#include "core/method/molecules/spot_census.h"
#include "core/method/molecules/steadying.h"

namespace framepeak {
namespace {

using namespace lives;

std::vector<MovieBox> boxesOf(MovieSamples& samples, const Camera& camera) {
  constexpr int kForTheCamera = 3;
  std::vector<MovieBox> boxes;
  for (int i = 0; i < std::min(samples.count(), kForTheCamera); ++i) boxes.push_back(samples.box(i, camera));
  return boxes;
}

void measureCamera(MovieSamples& samples, Calibration& calibration) {
  Camera& camera = calibration.camera;
  camera = glanceAtCamera(boxesOf(samples, camera));
  camera = measureNoise(boxesOf(samples, camera), camera);
  std::vector<MovieBox> boxes = boxesOf(samples, camera);
  calibration.refusal = faultOfFrames(boxes, camera);
  parallelFor(static_cast<int>(boxes.size()), [&](int i) { steady(boxes[i], camera); });
  camera = measureSharedNoise(boxes, camera);
  if (camera.isClipped) {
    calibration.notes << Text::tr(
        "The background is clipped: most pixels have the lowest value. Spots seem narrower and dimmer than they are.");
  }
}

/// Explains samples with a guess of the spots, and again with what their lives then show.
void measureSpots(MovieSamples& samples, Calibration& calibration, bool isWidthGiven, const std::stop_token& stop) {
  constexpr int kMostPasses = 5;
  constexpr int kEnough = 300;
  constexpr int kQuickRounds = 2;
  HostExplainer explainer;
  std::vector<MovieBox> boxes;
  std::vector<FinishedLife> clear;
  double searched = 0;
  Spots measured = calibration.spots;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    clear.clear();
    searched = 0;
    for (int i = 0; i < samples.count() && std::ssize(clear) < kEnough; ++i) {
      if (i == std::ssize(boxes)) steady(boxes.emplace_back(samples.box(i, calibration.camera)), calibration.camera);
      const MovieBox& box = boxes[i];
      searched += 1.0 * box.tile.width * box.tile.height * box.planeCount();
      Method method = calibration.methodFor(box.tile);
      method.isCalibrating = 1;
      for (FinishedLife& found : explainer.explain(box, method, kQuickRounds, stop)) {
        found.box = i;
        if (isClear(found)) clear.push_back(found);
      }
    }
    if (!isWidthGiven) calibration.refusal = faultOfSpots(clear);
    if (!calibration.refusal.isEmpty()) return;
    const std::optional<Spots> seen = spotsOf(clear, calibration.methodFor({}), isWidthGiven);
    calibration.sawSpots = seen.has_value();
    if (!seen) break;
    const bool isSettled = pass > 0 && areAlike(*seen, measured);
    measured = *seen;
    if (isSettled) break;
    // A tight prior would only be confirmed, so the spreads stay wide while they are measured.
    calibration.spots = {measured.width, kFirstSpread,         kFirstSpread,
                         measured.halo,  measured.usualHeight, measured.wobble};
  }
  calibration.spots = measured;
  if (!calibration.sawSpots) calibration.spots.usualHeight = SPOILT;
  calibration.rarity = rarityOf(searched, clear.size());
  calibration.refusal = faultOfLives(clear, measured.width);
}

}  // namespace

Calibration calibrate(const FrameSource& movie, std::optional<double> spotWidth, const std::stop_token& stop) {
  constexpr int kLeastSide = 8;
  const FrameShape shape = movie.shape();
  if (movie.frameCount() < 2) return {.refusal = Text::tr("The movie is too short, as a step needs two frames.")};
  if (std::min(shape.width, shape.height) < kLeastSide) {
    return {.refusal = Text::tr("A spot needs a picture of at least 8 by 8 pixels.")};
  }
  Calibration calibration;
  if (spotWidth) calibration.spots.width = widthOnPixels(static_cast<float>(*spotWidth));
  MovieSamples samples(movie);
  measureCamera(samples, calibration);
  if (calibration.refusal.isEmpty()) measureSpots(samples, calibration, spotWidth.has_value(), stop);
  return calibration;
}

}  // namespace framepeak
