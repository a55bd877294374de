#pragma once

#include <algorithm>
#include <tuple>

namespace framepeak {

/// The step across a grid at which two pictures match. `scoreAt(x, y)` is called up to `reach` from 0.
///
/// A regular pattern matches itself in many places, and stages move little. So it is the peak next to 0, unless the
/// highest one `beats` that.
template <class ScoreAt, class Beats>
[[nodiscard]] std::pair<int, int> likeliestMove(int reach, ScoreAt&& scoreAt, Beats&& beats) {
  using Step = std::pair<int, int>;
  const auto score = [&](Step step) { return scoreAt(step.first, step.second); };
  const auto bestAround = [&](Step centre, int distance) {
    Step best = centre;
    auto most = score(centre);
    for (int y = std::max(centre.second - distance, -reach); y <= std::min(centre.second + distance, reach); ++y) {
      for (int x = std::max(centre.first - distance, -reach); x <= std::min(centre.first + distance, reach); ++x) {
        if (const auto here = scoreAt(x, y); here > most) std::tie(best, most) = std::pair(Step(x, y), here);
      }
    }
    return best;
  };
  Step nearest(0, 0);
  for (Step next = bestAround(nearest, 1); next != nearest; next = bestAround(nearest, 1)) nearest = next;
  const Step highest = bestAround(nearest, 2 * reach);
  return beats(score(highest), score(nearest)) ? highest : nearest;
}

}  // namespace framepeak
