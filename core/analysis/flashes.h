#pragma once

#include <array>

#include "core/analysis/estimate.h"
#include "core/analysis/experiment.h"

namespace framepeak {

/// How many flashes were lit in each number of frames. The last entry holds all that were longer too.
using FlashCounts = std::array<double, Event::kMostDetections + 1>;

/// An exponential distribution of lit times, fitted to the flashes that are long enough never to be missed.
///
/// A flash that starts at any moment is lit in one more frame than it lasts, on average. From two frames on, it reaches
/// each further frame with the same chance, exp(-1 / mean). So the long ones alone give the mean.
struct FlashFit {
  /// Fits those that were lit in `least` frames or more.
  FlashFit(const FlashCounts& counts, int least);

  [[nodiscard]] double meanTime() const;
  [[nodiscard]] double error() const;
  /// How many should be lit in just `frames` frames, which is at least 2.
  [[nodiscard]] double expected(int frames) const;
  /// How many flashes there were, the unseen ones included.
  [[nodiscard]] double all() const;

  int shortest;
  double flashes = 0;
  double ended = 0;   ///< Those whose length is known.
  double goesOn = 0;  ///< The chance to reach one more frame.
};

/// The mean lit time in frames. The curve is flashes by the frames that they were lit in.
struct OnTime {
  Estimate estimate;
  int shortest = 0;  ///< For a FlashFit. It is 0 if the times are not exponential.
};

[[nodiscard]] OnTime onTimeOf(const Experiment& experiment);

/// Adds an event to `counts`, unless it was lit since the light came on.
void countFlash(FlashCounts& counts, const Event& event, const Experiment& experiment);

}  // namespace framepeak
