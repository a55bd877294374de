#pragma once

#include <QStringList>

#include <algorithm>
#include <cmath>
#include <vector>

namespace framepeak {

/// What a camera does to one pixel. The search multiplies samples by `scale`, which makes the variance of the darkest
/// pixels 1, so that its numbers are of one size in every movie. Levels here are scaled too.
struct Camera {
  float scale = 1;
  float darkest = 0;
  float slope = 0;           ///< The variance that each unit of light adds.
  float ceiling = INFINITY;  ///< Pixels at this level are saturated.
  std::vector<float> extra;  ///< The variance that each pixel has beyond that. It is empty if none is noisy.
  bool hasNoise = false;     ///< In a drawn movie, flat frames and flat borders are no faults.
  bool isClipped = false;    ///< The background was cut off.

  [[nodiscard]] float varianceAt(float level) const { return 1 + slope * std::max(level - darkest, 0.0F); }
};

/// Where and how the change of the whole picture is measured.
struct Steadying {
  std::vector<int> sites;  ///< The indices of the pixels at the centres of squares of 3 x 3.
  bool flickers = false;
  bool shakes = false;
};

/// All that is learnt from a sample of a movie before the search. It depends on the movie alone, and on a given width.
struct Calibration {
  Camera camera;
  Steadying steadying;
  float width = 0;   ///< Of the spots as pixels see them, which is a little more than their own. 0 if there are none.
  float misfit = 0;  ///< The share of a lone spot's squared signal that a round Gaussian leaves unexplained.
  /// The variance of a step over what independent pixels would give, for 1 and for 4 frames a side.
  float shortExcess = 1;
  float longExcess = 1;
  QStringList notes;

  [[nodiscard]] float excessFor(float framesASide) const {
    return shortExcess + (longExcess - shortExcess) * (framesASide - 1) / 3;
  }
};

/// A pixel gathers the light of a square, which adds 1/12 to a spot's variance.
[[nodiscard]] inline float widthOnPixels(float ownWidth) {
  return std::sqrt(ownWidth * ownWidth + 1.0F / 12);
}
[[nodiscard]] inline float ownWidth(float onPixels) {
  return std::sqrt(std::max(onPixels * onPixels - 1.0F / 12, 0.01F));
}

}  // namespace framepeak
