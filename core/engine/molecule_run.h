#pragma once

#include "core/engine/engine.h"
#include "core/engine/movie_cache.h"
#include "core/method/events/drift.h"
#include "core/method/events/event_stream.h"

namespace framepeak {

/// The job of molecules. It takes the calibration and the drift from the movie's cache, or measures them, and then
/// has the backend search as frames are asked for.
class MoleculeRun {
 public:
  /// Adds times to `report`, whose settings and frames it uses. Throws Error.
  MoleculeRun(Backend& backend, MovieCache& movie, std::uint64_t memoryBudget, bool withDrift,
              const std::stop_token& stop, RunReport& report);

  /// Fills in the events and the drift of `result.frame`. They are valid until the next call. Throws Error.
  void addTo(FrameResult& result);

  /// Puts the count, the width and the notes into the report.
  void finish();

 private:
  [[nodiscard]] CandidateFinder finder(Timing& timing);
  [[nodiscard]] EventStream streamOf(const Settings& settings, FrameRange frames, int mostAtOnce, Timing& timing);
  [[nodiscard]] Drift driftOfMovie(const Settings& settings);

  Backend& backend_;
  MovieCache& movie_;
  std::uint64_t memoryBudget_;
  std::stop_token stop_;
  RunReport& report_;
  std::shared_ptr<const Calibration> calibration_;
  std::shared_ptr<const Drift> drift_ = std::make_shared<Drift>();
  std::unique_ptr<EventStream> stream_;
  std::uint64_t count_ = 0;
  std::vector<Event> events_;
};

}  // namespace framepeak
