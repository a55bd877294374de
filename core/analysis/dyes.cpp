#include "core/analysis/dyes.h"

#include <array>
#include <numeric>

#include "core/analysis/statistics.h"

namespace framepeak {
namespace {

constexpr int kMostInOneStep = 4;
constexpr double kLeastSpread = 0.1;  // No two dyes are more alike than this.
constexpr double kFaintest = 1. / 3;  // Of the usual intensity.

using Shares = std::array<double, kMostInOneStep>;

/// Intensities are compared as logarithms, in which dyes scatter evenly to both sides.
struct Brightness {
  double usual = 0;
  double spread = 0;
  Shares shares{0.9, 0.08, 0.015, 0.005};  ///< Of the steps with 1, 2, 3 and 4 dyes.

  /// How likely each number of dyes is for one step.
  [[nodiscard]] Shares chancesOf(double level) const {
    level = std::clamp(level - usual, 0.0, std::log(double{kMostInOneStep}));
    Shares chances = shares;
    for (int i = 0; i < kMostInOneStep; ++i) chances[i] *= std::exp(-squared((level - std::log(i + 1)) / spread) / 2);
    const double sum = std::accumulate(chances.begin(), chances.end(), 0.0);
    for (double& chance : chances) chance /= sum;
    return chances;
  }
};

double levelOf(const Event& event) {
  return std::log(std::max(event.intensity, 1e-30F));
}

/// The shares are learnt from the movie. So where dyes differ much, a bright one is not taken for two.
Brightness brightnessOf(std::vector<double> levels) {
  constexpr std::size_t kEnough = 2000;
  constexpr int kRounds = 20;
  constexpr double kMedianDeviation = 0.6745;  // Of a normal distribution, in standard deviations.
  std::vector<double> sample;
  for (std::size_t i = 0; i < levels.size(); i += levels.size() / kEnough + 1) sample.push_back(levels[i]);

  Brightness brightness{.usual = valueAtShare(levels, 0.5)};
  for (double& level : levels) level = std::abs(level - brightness.usual);
  brightness.spread = std::max(valueAtShare(levels, 0.5) / kMedianDeviation, kLeastSpread);
  for (int round = 0; round < kRounds; ++round) {
    Shares shares{};
    shares.fill(1e-6);
    for (const double level : sample) {
      const Shares chances = brightness.chancesOf(level);
      for (int i = 0; i < kMostInOneStep; ++i) shares[i] += chances[i] / static_cast<double>(sample.size());
    }
    brightness.shares = shares;
  }
  return brightness;
}

}  // namespace

std::vector<int> dyesIn(std::span<const Event> events) {
  std::vector<int> dyes(events.size(), 1);
  std::vector<double> levels;
  for (const Event& event : events) {
    if (hasWholeFrame(event)) levels.push_back(levelOf(event));
  }
  if (levels.empty()) return dyes;
  const Brightness brightness = brightnessOf(std::move(levels));
  const double faint = brightness.usual + std::min(std::log(kFaintest), -3 * brightness.spread);
  std::ranges::transform(events, dyes.begin(), [&](const Event& event) {
    if (levelOf(event) < faint) return 0;
    const Shares chances = brightness.chancesOf(levelOf(event));
    return 1 + static_cast<int>(std::ranges::max_element(chances) - chances.begin());
  });
  return dyes;
}

}  // namespace framepeak
