#include "core/input/samples/molecules.h"

#include <algorithm>
#include <cmath>

#include "core/base/hash.h"
#include "core/input/samples/pattern.h"

namespace framepeak {
namespace {

Microscope::Molecule moleculeOf(std::uint32_t key, float on, float off) {
  const std::vector<Microscope::Point>& sites = bindingSites();
  return {sites[below(sites.size(), key)], on, off, static_cast<float>(900 + below(700, scramble(key + 2)))};
}

void draw(std::span<const Microscope::Molecule> molecules, int frame, std::span<std::uint16_t> pixels) {
  const Microscope microscope;
  std::ranges::transform(microscope.expose(microscope.lightOf(molecules, frame), frame), pixels.begin(),
                         [](float counts) { return static_cast<std::uint16_t>(counts); });
}

}  // namespace

void drawBlinkingFrame(int frame, std::span<std::uint16_t> pixels) {
  constexpr int kFlashesPerFrame = 30;
  constexpr int kLongestFlash = 4;  // Frames.
  std::vector<Microscope::Molecule> molecules;
  for (int on = frame; on > frame - kLongestFlash; --on) {
    for (int i = 0; i < kFlashesPerFrame; ++i) {
      const std::uint32_t key = scramble(~static_cast<std::uint32_t>((on + kLongestFlash) * kFlashesPerFrame + i));
      const int off = on + 1 + static_cast<int>(below(kLongestFlash, scramble(key + 1)));
      molecules.push_back(moleculeOf(key, static_cast<float>(on), static_cast<float>(off)));
    }
  }
  draw(molecules, frame, pixels);
}

void drawBleachingFrame(int frame, std::span<std::uint16_t> pixels) {
  std::vector<Microscope::Molecule> molecules;
  for (std::uint32_t number = 0; number < kBleachingMolecules; ++number) {
    const std::uint32_t key = scramble(number + 77);
    // The share still lit falls as (1 - t / T)^2: fast at first like real bleaching, but with an end.
    const float luck = static_cast<float>(below(1 << 20, scramble(key + 1))) / (1 << 20);
    molecules.push_back(moleculeOf(key, 0, 1 + (kBleachingFrames - 2) * (1 - std::sqrt(luck))));
  }
  draw(molecules, frame, pixels);
}

}  // namespace framepeak
