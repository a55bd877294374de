#pragma once

#include <span>

#include "core/method/events/step.h"

namespace framepeak {

/// A round Gaussian in a step's patch, whose first pixel's centre is at 0.
struct Spot {
  float light = 0;  ///< Negative for a neighbour that switched the other way.
  float x = 0;
  float y = 0;
  float width = 0;
  float lightVariance = 0;
  float ownVariance = 0;    ///< Of the light, were all else about the spots known.
  float placeVariance = 0;  ///< Along one axis.

  [[nodiscard]] float significance() const { return light / std::sqrt(lightVariance); }
};

/// A weighted least-squares fit of a few spots to a step.
struct SpotFit {
  static constexpr int kMostSpots = 3;

  std::array<Spot, kMostSpots> spots{};
  int count = 0;
  float misfit = 0;  ///< The weighted sum of the squares that are left: chi-squared.

  /// Moves the spots to where they fit best, with the first one's width too if it is freed.
  /// Returns false if the data do not settle them.
  [[nodiscard]] bool refine(const Step& step, bool freesWidth = false);

  /// The step with all spots but one taken out of it.
  [[nodiscard]] Step withOnly(int spot, const Step& step) const;

  /// Adds a spot where most light is left unexplained, unless that is too little. The fit must then be refined.
  [[nodiscard]] bool addSpot(const Step& step);
};

}  // namespace framepeak
