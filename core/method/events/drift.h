#pragma once

#include <QStringList>

#include <cmath>
#include <functional>
#include <span>
#include <stop_token>

#include "core/model/event.h"
#include "core/model/frame_source.h"

namespace framepeak {

/// Where the sample lay at some times. Between and beyond them it moves in straight lines.
struct DriftPath {
  std::vector<double> frames;
  std::vector<Shift> shifts;

  [[nodiscard]] Shift at(double frame) const;
};

/// A path, and how far off it may be: half the RMS distance between the paths that two halves of the data give.
struct DriftEstimate {
  DriftPath path;
  double error = HUGE_VAL;

  /// From all the data, and from each half. A path is empty if its data were too few.
  [[nodiscard]] static DriftEstimate of(DriftPath whole, const DriftPath& oneHalf, const DriftPath& otherHalf);
};

/// For blinking: moves the events of each stretch of the movie to where they best lie on those of the others.
[[nodiscard]] DriftEstimate driftFromEvents(const std::vector<std::vector<Event>>& stretches);

/// For bleaching, and with marker beads: lays the mean picture of each stretch on that of the one before. Throws Error.
[[nodiscard]] DriftEstimate driftFromPictures(const FrameSource& movie, std::span<const FrameRange> stretches,
                                              const std::stop_token& stop);

/// How far the sample has moved since the first frame.
struct Drift {
  DriftPath path;
  QStringList notes;
};

/// Gives the events of `frames`, and may stop after `most`.
using EventSampler = std::function<std::vector<Event>(FrameRange frames, std::size_t most)>;

/// Takes the surer of the two ways. If neither is sure, the drift is 0 and a note says so. Throws Error.
[[nodiscard]] Drift measureDrift(const FrameSource& movie, const EventSampler& eventsOf, const std::stop_token& stop);

}  // namespace framepeak
