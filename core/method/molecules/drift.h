#pragma once

#include <QStringList>

#include <cmath>
#include <functional>
#include <set>
#include <span>
#include <stop_token>

#include "core/model/event.h"
#include "core/model/frame_source.h"

namespace framepeak {

inline constexpr int kLongestKnock = 16;  ///< In pixels.

/// Where the sample lay at some times. Between and beyond them it moves in straight lines, but for its jumps.
struct DriftPath {
  struct Knot {
    double frame = 0;
    int shotFirst = 0;  ///< The first frame after the last jump before it.
    Shift shift;
  };

  std::vector<Knot> knots;

  [[nodiscard]] Shift at(double frame) const;

  /// The knots that lie far further from the one before than knots usually do, with no jump known between them.
  [[nodiscard]] std::vector<int> suddenSteps() const;
};

/// A path, and how far off it may be: half the RMS distance between the paths that two halves of the data give.
struct DriftEstimate {
  DriftPath path;
  double error = HUGE_VAL;

  /// From all the data, and from each half. A path is empty if its data were too few.
  [[nodiscard]] static DriftEstimate of(DriftPath whole, const DriftPath& oneHalf, const DriftPath& otherHalf);
};

/// What some blocks of a movie say about its drift.
struct DriftClues {
  std::vector<Event> events;  ///< By frame.
  std::set<int> jumps;        ///< The frame before each.
};

/// The frames from one jump to the next.
[[nodiscard]] std::vector<FrameRange> shotsOf(int frameCount, const std::set<int>& jumps);

/// For blinking: moves the events of each stretch of the movie to where they best lie on those of the others.
[[nodiscard]] DriftEstimate driftFromEvents(DriftClues clues, int frameCount);

/// For bleaching, and with marker beads: lays the mean picture of each stretch on that of the one before. Throws Error.
[[nodiscard]] DriftEstimate driftFromPictures(const FrameSource& movie, const std::set<int>& jumps,
                                              const std::stop_token& stop);

/// How far the sample has moved since the first frame.
struct Drift {
  DriftPath path;
  QStringList notes;
};

/// Gives the clues of `blocks`, with at most `mostEach` events of each.
using DriftSurvey = std::function<DriftClues(const std::vector<int>& blocks, std::size_t mostEach)>;

/// Takes the surer of the two ways. The drift is 0 unless it is plainly larger than its error. Throws Error.
[[nodiscard]] Drift measureDrift(const FrameSource& movie, const DriftSurvey& survey, const std::stop_token& stop);

}  // namespace framepeak
