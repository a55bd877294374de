#include "core/analysis/levels.h"

#include <numeric>

#include "core/analysis/statistics.h"

namespace framepeak {
namespace {

/// A step mostly falls inside a frame, so the frames at both ends are left out where there are others.
double levelOf(std::span<const double> light) {
  if (light.size() > 2) light = light.subspan(1, light.size() - 2);
  return std::reduce(light.begin(), light.end()) / static_cast<double>(light.size());
}

/// Where one step of the sign of `height`, and at least a third as high, fits best. It is 0 if there is none.
std::size_t stepIn(std::span<const double> light, double height) {
  const double total = std::reduce(light.begin(), light.end());
  std::size_t best = 0;
  double mostExplained = 0;
  double sumBefore = 0;
  for (std::size_t at = 1; at < light.size(); ++at) {
    sumBefore += light[at - 1];
    const auto before = static_cast<double>(at);
    const auto after = static_cast<double>(light.size() - at);
    const double step = (total - sumBefore) / after - sumBefore / before;
    const double explained = squared(step) * before * after;
    if (step / height < 1. / 3 || explained <= mostExplained) continue;
    mostExplained = explained;
    best = at;
  }
  return best;
}

}  // namespace

std::vector<double> levelsOf(std::span<const double> light, std::span<const Event> events) {
  std::vector<double> levels;
  const auto levelUpTo = [&](std::size_t end) {
    if (end > levels.size()) levels.resize(end, levelOf(light.subspan(levels.size(), end - levels.size())));
  };
  // A flash that outlives the movie has no event, and is taken to be like the last one.
  for (std::size_t i = 0; i <= events.size() && !events.empty(); ++i) {
    const Event& event = events[std::min(i, events.size() - 1)];
    const std::size_t end = i < events.size() ? std::min<std::size_t>(event.frame + 1, light.size()) : light.size();
    const std::size_t from = levels.size();
    levelUpTo(from + stepIn(light.subspan(from, end - from), event.rises ? -event.intensity : event.intensity));
    levelUpTo(end);
  }
  return levels;
}

}  // namespace framepeak
