#pragma once

#include <deque>
#include <future>

#include "core/method/molecules/explainer.h"
#include "core/method/molecules/tiling.h"
#include "core/model/event.h"

namespace framepeak {

/// All that was found in the result frames of one block. Threshold, direction and region only leave some of it out.
struct Block {
  std::vector<Event> events;  ///< By frame, and then in reading order.
  Faults faults;
};

/// Reads a movie, cuts it into boxes, has a device explain them, and gives the blocks in order. Its memory does not
/// grow with the movie.
class BlockStream {
 public:
  struct Plan {
    std::vector<int> blocks;  ///< In rising order.
    std::vector<Tile> tiles;  ///< In reading order.
    std::uint64_t memoryBudget = 0;
    std::stop_token stop;
  };

  /// `explainer` must be prepared. The first three must outlive the stream.
  BlockStream(const FrameSource& movie, const Calibration& calibration, Explainer& explainer, Plan plan);

  /// Short of memory on the device, it goes on in smaller batches. Throws Error.
  [[nodiscard]] Block next(Timing& timing);

 private:
  /// What a batch gives: a part of a block for each box.
  struct Harvest {
    std::vector<Block> parts;
    Timing timing;
  };

  // Boxes are numbered through all blocks of the plan.
  [[nodiscard]] int blockOf(std::int64_t box) const { return plan_.blocks[box / std::ssize(plan_.tiles)]; }
  [[nodiscard]] const Tile& tileOf(std::int64_t box) const { return plan_.tiles[box % std::ssize(plan_.tiles)]; }

  [[nodiscard]] Block nextPart(Timing& timing);
  void startBatch(Timing& timing);
  void cutBoxes(Timing& timing);
  [[nodiscard]] Block partOf(std::int64_t number, const MovieBox& box,
                             std::span<const lives::FinishedLife> found) const;

  const FrameSource& movie_;
  const Calibration& calibration_;
  Explainer& explainer_;
  Plan plan_;
  lives::Method method_;
  BatchRoom room_;
  std::optional<Footage> footage_;
  std::int64_t started_ = 0;  ///< The boxes that went into batches,
  std::int64_t given_ = 0;    ///< and those whose parts were taken.
  std::deque<MovieBox> cut_;
  std::deque<Block> parts_;
  std::deque<std::future<Harvest>> batches_;  ///< Last, so that its threads end before the other members do.
};

}  // namespace framepeak
