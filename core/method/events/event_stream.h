#pragma once

#include <map>
#include <span>
#include <stop_token>

#include "core/base/timing.h"
#include "core/method/events/candidates.h"
#include "core/model/event.h"

namespace framepeak {

/// The events of a range of frames, found a batch at a time as they are asked for.
///
/// Candidates, fits and events each depend on a fixed number of frames around them and on nothing else. So every range
/// and every batch size gives the same events, and each stage only has to run a few frames ahead of the next.
class EventStream {
 public:
  struct Plan {
    FrameRange frames;
    int batch = 1;  ///< See batchFor().
    std::stop_token stop;
  };

  /// How many frames a batch should have, so that the frames held take about `bytes`. It is at least 1.
  [[nodiscard]] static int batchFor(FrameShape shape, std::uint64_t bytes);

  /// Uses the sigma, the direction and the region of `settings`. The movie and the calibration must outlive it.
  EventStream(const FrameSource& movie, const Calibration& calibration, const Settings& settings, CandidateFinder find,
              Plan plan);

  /// In reading order, and valid until the next call. Frames must be asked for in order. Throws Error, after which the
  /// same frame can be asked for again.
  [[nodiscard]] std::span<const Event> eventsOf(int frame, Timing& timing);

  /// Sentences on the faults of the frames so far.
  [[nodiscard]] QStringList notes() const;

 private:
  void advance(FrameRange frames, Timing& timing);
  void fit(FrameRange frames);
  void choose(FrameRange frames);
  void countFaults(FrameRange frames);

  const Calibration& calibration_;
  float sigma_;
  Direction direction_;
  Region region_;
  CandidateFinder find_;
  Plan plan_;
  Footage footage_;

  std::vector<Candidate> candidates_;
  int searchedEnd_;
  std::map<int, std::vector<Event>> fits_;  ///< By frame, each sorted by y. One step may have been fitted twice.
  int fittedEnd_;
  std::vector<std::vector<Event>> events_;  ///< Of the frames in `ready_`.
  FrameRange ready_;

  struct Fault {
    int count = 0;
    int first = 0;
  };
  Fault blank_;
  Fault filled_;
  Fault repeated_;
  Fault switched_;
};

}  // namespace framepeak
