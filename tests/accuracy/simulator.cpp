#include "tests/accuracy/simulator.h"

#include "core/input/samples/microscope.h"
#include "tests/support/draws.h"
#include "tests/support/runs.h"

namespace framepeak::test {

Simulation simulate(const Scene& scene, unsigned seed) {
  std::mt19937 random(seed);
  const auto happens = [&](double chance) { return draw::uniform(random) < chance; };
  const auto anywhere = [&] { return draw::uniform(random, 0, scene.side - 1); };

  std::vector<std::pair<Position, bool>> emitters(scene.emitters);
  for (auto& emitter : emitters) emitter = {{anywhere(), anywhere()}, happens(scene.shareLit)};
  const double chanceToLight = scene.chanceToGoDark * scene.shareLit / (1 - scene.shareLit);

  // The camera counts single photons, since a threshold depends on the tails of the noise.
  const Microscope microscope{.width = scene.side, .height = scene.side, .background = 0, .backgroundSlope = 0};
  Simulation simulation;
  std::vector<std::uint16_t> samples;
  for (int frame = 0; frame < scene.frames; ++frame) {
    std::vector<Microscope::Molecule> lit;
    auto& events = simulation.events.emplace_back();
    for (auto& [place, isLit] : emitters) {
      if (isLit)
        lit.push_back(
            {{static_cast<float>(place.x), static_cast<float>(place.y)}, 0, 1, static_cast<float>(scene.photons)});
      if (!happens(isLit ? scene.chanceToGoDark : chanceToLight)) continue;
      if (isLit) events.push_back(place);
      isLit = !isLit;
    }
    const std::vector<float> light = microscope.lightOf(lit, 0);
    for (int i = 0; i < std::ssize(light); ++i) {
      const int x = i % scene.side;
      const int y = i / scene.side;
      const int photons = draw::poisson(
          random, light[i] + scene.background(1.0 * x / scene.side, 1.0 * y / scene.side, 1.0 * frame / scene.frames));
      const double counts = scene.offset + scene.gain * (photons + scene.readNoise * draw::normal(random));
      samples.push_back(static_cast<std::uint16_t>(std::clamp(std::round(counts), 0.0, 65'535.0)));
    }
  }
  simulation.events.pop_back();
  simulation.movie = movieOf({scene.side, scene.side, SampleType::UInt16}, samples);
  return simulation;
}

}  // namespace framepeak::test
