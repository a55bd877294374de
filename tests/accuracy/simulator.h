#pragma once

#include <functional>
#include <memory>

#include "core/model/frame_source.h"

namespace framepeak::test {

/// Emitters that switch on and off at random, seen by a camera with shot noise and read noise.
struct Scene {
  int emitters = 0;
  double shareLit = 0;
  double chanceToGoDark = 0;                                          ///< In each frame.
  double photons = 0;                                                 ///< Of a lit emitter in one frame.
  std::function<double(double x, double y, double time)> background;  ///< Photons a pixel; arguments run from 0 to 1.
  double gain = 1;                                                    ///< Counts a photon.
  double offset = 0;
  double readNoise = 1.5;  ///< In photons.
  int side = 128;
  int frames = 200;
};

struct Position {
  double x;
  double y;
};

struct Simulation {
  std::shared_ptr<const FrameSource> movie;
  std::vector<std::vector<Position>> events;  ///< For each frame, the emitters that are dark in the next.
};

[[nodiscard]] Simulation simulate(const Scene& scene, unsigned seed);

}  // namespace framepeak::test
