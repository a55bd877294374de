#include "core/analysis/own_width.h"

#include <array>
#include <numbers>

#include "core/analysis/statistics.h"
#include "core/base/text.h"

namespace framepeak {
namespace {

/// Each event lies about a peak with the peak's own variance plus its uncertainty's, or else anywhere on the line.
struct Mixture {
  std::vector<double> centres;
  std::array<double, 2> shares{0.45, 0.45};
  double strays = 0.1;
  double variance = 0;
  double information = 0;  ///< On the variance: one over its squared error.

  /// One round of expectation and maximisation.
  void improve(std::span<const EventProfile::Place> places) {
    const auto count = static_cast<double>(places.size());
    std::array<double, 2> members{};
    std::array<double, 2> pulls{};
    std::array<double, 2> precisions{};
    double excess = 0;
    double weights = 0;
    information = 0;
    for (const auto& [along, uncertainty] : places) {
      const double spread = std::max(variance + squared(uncertainty), 1e-12);
      std::array<double, 2> chances{};
      for (std::size_t i = 0; i < centres.size(); ++i) {
        chances[i] =
            shares[i] * std::exp(-squared(along - centres[i]) / spread / 2) / std::sqrt(2 * std::numbers::pi * spread);
      }
      double slope = 0;
      for (std::size_t i = 0; i < centres.size(); ++i) {
        const double belongs = chances[i] / (chances[0] + chances[1] + strays);
        members[i] += belongs;
        pulls[i] += belongs * (along - centres[i]) / spread;
        precisions[i] += belongs / spread;
        slope += belongs * (squared(along - centres[i]) - spread) / squared(spread);
        weights += belongs / squared(spread);
      }
      excess += slope;
      information += squared(slope / 2);
    }
    for (std::size_t i = 0; i < centres.size() && precisions[i] > 0; ++i) {
      centres[i] += pulls[i] / precisions[i];
      shares[i] = members[i] / count;
    }
    strays = std::max(1 - (members[0] + members[1]) / count, 1e-9);
    if (weights > 0) variance = std::max(variance + excess / weights, 0.0);
  }
};

}  // namespace

Estimate ownWidthOf(const EventProfile& profile, const PeakFit& fit) {
  constexpr int kRounds = 25;
  Mixture mixture{.centres = fit.centres, .variance = squared(fit.width.value.value_or(0) / kWidthAtHalfHeight)};
  for (int round = 0; round < kRounds; ++round) mixture.improve(profile.places);
  const double error = 1 / std::sqrt(mixture.information);
  if (!(mixture.variance > 2 * error)) return {.note = Text::tr("The uncertainty may explain all of that width.")};
  Estimate width{std::sqrt(mixture.variance), error / std::sqrt(mixture.variance) / 2, profile.places.size()};
  width.scale(kWidthAtHalfHeight);
  return width;
}

}  // namespace framepeak
