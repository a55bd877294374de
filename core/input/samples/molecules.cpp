#include "core/input/samples/molecules.h"

#include <algorithm>
#include <cmath>

#include "core/base/hash.h"
#include "core/input/samples/stage.h"

namespace framepeak {

void drawBlinkingFrame(int frame, std::span<std::uint16_t> pixels) {
  constexpr int kFlashesPerFrame = 30;
  constexpr int kLongestFlash = 4;  // Frames.
  const std::vector<stage::Point>& sites = stage::bindingSites();
  std::vector<float> photons = stage::background();
  for (int age = 0; age < kLongestFlash; ++age) {
    for (int i = 0; i < kFlashesPerFrame; ++i) {
      const std::uint32_t flash =
          scramble(~static_cast<std::uint32_t>((frame + kLongestFlash - age) * kFlashesPerFrame + i));
      if (age > static_cast<int>(below(kLongestFlash, scramble(flash + 1)))) continue;
      stage::addSpot(photons, sites[below(sites.size(), flash)],
                     static_cast<float>(900 + below(700, scramble(flash + 2))));
    }
  }
  stage::expose(photons, frame, pixels);
}

void drawBleachingFrame(int frame, std::span<std::uint16_t> pixels) {
  const std::vector<stage::Point>& sites = stage::bindingSites();
  std::vector<float> photons = stage::background();
  for (std::uint32_t molecule = 0; molecule < kBleachingMolecules; ++molecule) {
    const std::uint32_t key = scramble(molecule + 77);
    // The share still lit falls as (1 - t / T)^2: fast at first like real bleaching, but with an end.
    const float luck = static_cast<float>(below(1 << 20, scramble(key + 1))) / (1 << 20);
    const float life = 1 + (kBleachingFrames - 2) * (1 - std::sqrt(luck));
    const float lit = std::min(life - static_cast<float>(frame), 1.0F);
    if (lit <= 0) continue;
    stage::addSpot(photons, sites[below(sites.size(), key)],
                   lit * static_cast<float>(900 + below(700, scramble(key + 2))));
  }
  stage::expose(photons, frame, pixels);
}

}  // namespace framepeak
