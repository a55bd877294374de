#pragma once

#include "core/engine/block_memory.h"
#include "core/engine/engine.h"
#include "core/engine/movie_cache.h"
#include "core/method/molecules/drift.h"

namespace framepeak {

/// The job of molecules. It takes the calibration and the drift from the movie's cache, or measures them, and then
/// has the backend explain the movie as frames are asked for.
class MoleculeRun {
 public:
  /// Adds times to `report`, whose settings and frames it uses. Throws Error.
  MoleculeRun(Backend& backend, MovieCache& movie, std::uint64_t memoryBudget, bool withDrift,
              const std::stop_token& stop, RunReport& report);

  /// Fills in the events and the drift of `result.frame`, which must follow the one before. They are valid until the
  /// next call. Throws Error.
  void addTo(FrameResult& result);

  /// Puts the count, the width and the notes into the report.
  void finish();

 private:
  /// Some blocks in order, each from the memory if it is there, and else from the device.
  class Blocks {
   public:
    Blocks(MoleculeRun& run, const std::vector<int>& numbers, Region region);
    [[nodiscard]] std::shared_ptr<const Block> next();

   private:
    MoleculeRun& run_;
    std::deque<std::pair<BlockMemory::Key, std::shared_ptr<const Block>>> waiting_;
    std::optional<BlockStream> stream_;
  };

  [[nodiscard]] bool isWanted(const Event& event, const Settings& settings) const;
  [[nodiscard]] Drift driftOfMovie(const Settings& settings);

  Backend& backend_;
  MovieCache& movie_;
  std::uint64_t memoryBudget_;
  std::stop_token stop_;
  RunReport& report_;
  std::shared_ptr<const Calibration> calibration_;
  std::shared_ptr<BlockMemory> memory_;  ///< Null if no block will be asked for twice.
  std::shared_ptr<const Drift> drift_ = std::make_shared<Drift>();
  std::optional<Blocks> blocks_;
  std::shared_ptr<const Block> block_;
  Faults faults_;
  std::uint64_t count_ = 0;
  std::vector<Event> events_;
};

}  // namespace framepeak
