#include "tests/accuracy/simulator.h"

#include "tests/support/draws.h"
#include "tests/support/runs.h"

namespace framepeak::test {
namespace {

constexpr double kSpotSigma = 1.3;
constexpr int kSpotReach = 6;

/// The share of a spot's light that falls on one row or column.
double shareAt(double distance) {
  const double scale = kSpotSigma * std::sqrt(2.0);
  return (std::erf((distance + 0.5) / scale) - std::erf((distance - 0.5) / scale)) / 2;
}

void addSpot(std::vector<double>& light, int side, Position centre, double photons) {
  const auto near = [side](double at) {
    return std::pair(std::max(static_cast<int>(at) - kSpotReach, 0),
                     std::min(static_cast<int>(at) + kSpotReach, side - 1));
  };
  const auto [left, right] = near(centre.x);
  const auto [top, bottom] = near(centre.y);
  for (int y = top; y <= bottom; ++y) {
    const double row = photons * shareAt(y - centre.y);
    for (int x = left; x <= right; ++x) light[y * side + x] += row * shareAt(x - centre.x);
  }
}

}  // namespace

Simulation simulate(const Scene& scene, unsigned seed) {
  std::mt19937 random(seed);
  const auto happens = [&](double chance) { return draw::uniform(random) < chance; };
  const auto anywhere = [&] { return draw::uniform(random, 0, scene.side - 1); };

  std::vector<std::pair<Position, bool>> emitters(scene.emitters);
  for (auto& emitter : emitters) emitter = {{anywhere(), anywhere()}, happens(scene.shareLit)};
  const double chanceToLight = scene.chanceToGoDark * scene.shareLit / (1 - scene.shareLit);

  Simulation simulation;
  std::vector<std::uint16_t> samples;
  for (int frame = 0; frame < scene.frames; ++frame) {
    std::vector<double> light;
    for (int y = 0; y < scene.side; ++y) {
      for (int x = 0; x < scene.side; ++x) {
        light.push_back(scene.background(1.0 * x / scene.side, 1.0 * y / scene.side, 1.0 * frame / scene.frames));
      }
    }
    auto& events = simulation.events.emplace_back();
    for (auto& [place, isLit] : emitters) {
      if (isLit) addSpot(light, scene.side, place, scene.photons);
      if (!happens(isLit ? scene.chanceToGoDark : chanceToLight)) continue;
      if (isLit) events.push_back(place);
      isLit = !isLit;
    }
    for (const double mean : light) {
      const int photons = draw::poisson(random, mean);
      const double counts = scene.offset + scene.gain * (photons + scene.readNoise * draw::normal(random));
      samples.push_back(static_cast<std::uint16_t>(std::clamp(std::round(counts), 0.0, 65'535.0)));
    }
  }
  simulation.events.pop_back();
  simulation.movie = movieOf({scene.side, scene.side, SampleType::UInt16}, samples);
  return simulation;
}

}  // namespace framepeak::test
