#include "core/method/molecules/schedule.h"

namespace framepeak {

using namespace lives;

std::vector<Launch> scheduleOf(int rounds) {
  std::vector<Launch> launches{{Stage::Clear}, {Stage::Steady}, {Stage::Smooth}, {Stage::Survey}};
  int turn = 0;
  for (int round = 0; round < rounds; ++round) {
    launches.push_back({Stage::Score, round});
    launches.push_back({Stage::Propose, round, turn});
    const bool isLastRound = round + 1 == rounds;
    for (int left = kTurns; left-- > 0; ++turn) {
      // The halves of a split need turns of their own to settle.
      launches.push_back({Stage::Turn, round, turn, !isLastRound || left > 1});
      launches.push_back({Stage::Settle, round, turn, false, isLastRound && left == 0});
    }
  }
  launches.push_back({Stage::Finish, rounds, turn});
  return launches;
}

int tasksOf(Stage stage, const Method& method) {
  switch (stage) {
    case Stage::Steady:
    case Stage::Smooth:
      return BOX_FRAMES * method.height;
    case Stage::Survey:
      return method.height * method.cellsAcross;
    case Stage::Score:
      return (method.height + PEAK_ROWS - 1) / PEAK_ROWS * method.cellsAcross;
    case Stage::Clear:
    case Stage::Propose:
    case Stage::Settle:
      return method.cellsAcross * method.cellsDown * CELLS_DEEP;
    case Stage::Turn:
    case Stage::Finish:
      break;
  }
  return 0;
}

double mostLoadsOf(Stage stage, const Method& method) {
  constexpr int kPassesOverAScene = 40;
  constexpr int kLoadsOfACell = 64 * CELL_SLOTS;
  switch (stage) {
    case Stage::Steady:
      return 17 * method.pitch;
    case Stage::Smooth:
      return (4 * SMOOTH_REACH + 2) * method.pitch;
    case Stage::Survey:
      return 3 * LANES * BOX_FRAMES;
    case Stage::Score:
      return 8 * FILTERS * SCRATCH_FLOATS;
    case Stage::Turn:
    case Stage::Finish:
      return kPassesOverAScene * WINDOW * LANES * LANES;
    case Stage::Clear:
    case Stage::Propose:
    case Stage::Settle:
      break;
  }
  return kLoadsOfACell;
}

BoxBytes::BoxBytes(const Method& method)
    : frames(sizeof(float) * BOX_FRAMES * method.width * method.height),
      volume(sizeof(float) * method.height * method.rowSize),
      books(sizeof(int) * method.booksSize),
      queue(sizeof(int) * CELL_SLOTS * tasksOf(Stage::Settle, method)) {}

}  // namespace framepeak
