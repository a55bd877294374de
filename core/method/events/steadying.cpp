#include <array>

#include "core/base/hash.h"
#include "core/method/events/camera.h"
#include "core/method/noise/robust.h"

namespace framepeak {
namespace {

/// Sites spread over the picture, with half of them on its steepest slopes.
std::vector<int> chooseSites(const std::vector<float>& mean, FrameShape shape, const Camera& camera) {
  std::vector<std::pair<float, int>> cells;  // Flatness and pixel.
  for (int y = 2; y < shape.height - 2; y += 3) {
    for (int x = 2; x < shape.width - 2; x += 3) {
      const int pixel = y * shape.width + x;
      const float alongX = mean[pixel + 1] - mean[pixel - 1];
      const float alongY = mean[pixel + shape.width] - mean[pixel - shape.width];
      const float steepness = (alongX * alongX + alongY * alongY) / camera.varianceAt(mean[pixel]);
      if (std::isfinite(steepness)) cells.emplace_back(-steepness, pixel);
    }
  }
  // In a tiny picture a few molecules would be most of the sites.
  if (std::ssize(cells) < kMostSites / 8) return {};
  if (std::ssize(cells) > kMostSites) {
    const auto steepest = cells.begin() + kMostSites / 2;
    std::nth_element(cells.begin(), steepest, cells.end());
    for (auto cell = steepest; cell != cells.end(); ++cell) cell->first = static_cast<float>(scramble(cell->second));
    std::nth_element(steepest, cells.begin() + kMostSites, cells.end());
    cells.resize(kMostSites);
  }
  std::vector<int> sites(cells.size());
  std::ranges::transform(cells, sites.begin(), [](const auto& cell) { return cell.second; });
  std::ranges::sort(sites);
  return sites;
}

/// The scores of one part of the change, in the upper and the lower half of the sites.
struct HalfScores {
  std::vector<double> sums;
  std::vector<double> differences;

  void add(double upper, double lower) {
    sums.push_back((upper + lower) / std::sqrt(2.0));
    differences.push_back((upper - lower) / std::sqrt(2.0));
  }

  /// Crowded molecules scatter the scores too, but not by as much, and not in both halves alike.
  [[nodiscard]] bool isUnsteady() const {
    if (sums.size() < 10) return false;
    const double together = scatterOf(sums);
    return together > 6 || (together > 2 && together > 1.8 * scatterOf(differences));
  }

  /// A steady fade shifts all scores alike, which does not count.
  static double scatterOf(std::vector<double> scores) {
    const double median = quantile(scores, 0.5);
    for (double& score : scores) score = std::abs(score - median);
    return quantile(scores, 0.5) / 0.6745;
  }
};

}  // namespace

Steadying measureSteadying(Bursts& bursts, const Camera& camera, const std::vector<float>& mean) {
  if (!camera.hasNoise) return {};
  const std::vector<int> sites = chooseSites(mean, bursts.shape(), camera);
  std::array<HalfScores, 3> scores;
  for (int i = 0; i < std::min(bursts.usualCount(), 8); ++i) {
    const Footage& burst = bursts.get(i, {camera});
    for (const int frame : Bursts::soundPairs(burst)) {
      const ChangeFit upper = fitChange(burst.pairAt(frame), camera, std::span(sites).first(sites.size() / 2));
      const ChangeFit lower = fitChange(burst.pairAt(frame), camera, std::span(sites).subspan(sites.size() / 2));
      scores[0].add(upper.gainScore, lower.gainScore);
      scores[1].add(upper.xScore, lower.xScore);
      scores[2].add(upper.yScore, lower.yScore);
    }
  }
  return {sites, scores[0].isUnsteady(), scores[1].isUnsteady() || scores[2].isUnsteady()};
}

}  // namespace framepeak
