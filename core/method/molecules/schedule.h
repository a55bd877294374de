#pragma once

#include <vector>

#include "core/method/molecules/lives.h"

namespace framepeak {

/// The stages of kernels/molecules/stages.cl.
enum class Stage { Clear, Steady, Smooth, Survey, Score, Propose, Turn, Settle, Finish };

struct Launch {
  Stage stage;
  int round = 0;
  int turn = 0;
  bool maySplit = false;
  bool isLast = false;
};

/// The launches that explain a box, in their order. They never depend on what is found, so a device can be given all at
/// once.
[[nodiscard]] std::vector<Launch> scheduleOf(int rounds);

/// How many tasks one box has in a stage. Turn and Finish have as many as were queued, and give 0 here.
[[nodiscard]] int tasksOf(Stage stage, const lives::Method& method);

/// The others' tasks are for a whole group of LANES.
[[nodiscard]] inline bool isForSingleItems(Stage stage) {
  return stage == Stage::Clear || stage == Stage::Propose || stage == Stage::Settle;
}

/// About how many numbers one task reads at worst.
[[nodiscard]] double mostLoadsOf(Stage stage, const lives::Method& method);

/// The memory of one box.
struct BoxBytes {
  explicit BoxBytes(const lives::Method& method);

  std::size_t frames;  ///< If they are floats.
  std::size_t volume;  ///< It has two.
  std::size_t books;
  std::size_t queue;

  [[nodiscard]] std::size_t inAll() const { return frames + 2 * volume + books + queue; }
};

}  // namespace framepeak
