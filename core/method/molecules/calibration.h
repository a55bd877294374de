#pragma once

#include <QStringList>

#include <algorithm>
#include <cmath>

#include "core/method/molecules/lives.h"
#include "core/model/frame.h"

namespace framepeak {

/// What a camera does to one pixel. The method works on `(sample - darkest) * scale`, which has the level 0 and the
/// variance 1 in the darkest pixels, so that its numbers are of one size in every movie.
struct Camera {
  SampleType type = SampleType::UInt16;
  float darkest = 0;
  float scale = 1;
  float slope = 0;           ///< The variance that each scaled unit of light adds.
  float ceiling = INFINITY;  ///< Samples this high are saturated.
  float excess = 1;          ///< How much noisier a spot's light is than its pixels say. It is part of `scale`.
  bool hasNoise = false;     ///< In a drawn movie, flat frames and flat borders are no faults.
  bool isClipped = false;    ///< The background was cut off.

  /// The slope of one pixel's variance over its counts.
  [[nodiscard]] float countsPerPhoton() const { return slope / scale / excess; }
  /// The counts at which the variance would reach 0.
  [[nodiscard]] float darkLevel() const { return darkest - (slope > 0 ? 1 / (slope * scale) : 0); }
  [[nodiscard]] float levelOf(float sample) const { return (sample - darkest) * scale; }
  [[nodiscard]] float varianceAt(float level) const { return 1 + slope * std::max(level, 0.0F); }
};

/// What a movie's molecules are like. See lives::Method for the meanings.
struct Spots {
  float width = lives::kFirstWidth;
  float sizeSpread = lives::kFirstSpread;
  float ovalSpread = lives::kFirstSpread;
  float halo = 0;
  float usualHeight = 0;
  float wobble = lives::kLeastShare / lives::kWobbleZ;
};

/// All that is learnt from a sample of a movie before its boxes are explained. It depends on the movie alone, and on a
/// given width.
struct Calibration {
  Camera camera;
  Spots spots;
  bool sawSpots = false;  ///< Otherwise `spots` is a guess.
  float rarity = 0;       ///< What a row's squared z needs beyond the threshold's, where molecules are rare.
  QString refusal;        ///< Why this movie cannot give molecules, and the way out. Empty if it can.
  QStringList notes;

  /// For boxes whose pictures have the size of `tile`.
  [[nodiscard]] lives::Method methodFor(Region tile) const;
};

/// A pixel gathers the light of a square, which widens a spot a little.
[[nodiscard]] inline float widthOnPixels(float own) {
  return std::sqrt(own * own + lives::kPixelVariance);
}
[[nodiscard]] inline float ownWidth(float onPixels) {
  return std::sqrt(std::max(onPixels * onPixels - lives::kPixelVariance, 0.01F));
}

}  // namespace framepeak
