// Only +, -, *, / and sqrt are used: IEEE 754 fixes their results, while exp, sin and log differ between libraries.

#include "core/input/samples/microscope.h"

#include <algorithm>
#include <cmath>

#include "core/base/hash.h"

namespace framepeak {
namespace {

/// exp(-x), for a small x.
float decay(float x) {
  float value = std::max(1 - x / 64, 0.0F);
  for (int squaring = 0; squaring < 6; ++squaring) value *= value;
  return value;
}

/// Mean 0 and variance 1, and nearly normal: the sum of four random bytes.
float noiseFrom(std::uint32_t key) {
  const std::uint32_t bits = scramble(key);
  const auto sum = static_cast<int>((bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) + (bits >> 24));
  return static_cast<float>(sum - 510) * (1 / 147.8F);
}

enum class Chance : std::uint32_t { Wobble, CreepX, CreepY, Flicker, ShakeX, ShakeY, Glow };

float noiseOf(const Microscope& microscope, Chance chance, int number, int frame) {
  return noiseFrom(scramble(scramble(8 * microscope.seed + static_cast<std::uint32_t>(chance)) + number) + frame);
}

void addSpot(std::vector<float>& light, const Microscope& microscope, Microscope::Point centre, float width,
             float photons) {
  const auto spanOf = [](float middle, float sigma, int size) {
    const auto reach = static_cast<int>(std::ceil(3.8F * sigma));
    return std::pair(std::max(static_cast<int>(middle) - reach, 0),
                     std::min(static_cast<int>(middle) + reach + 2, size));
  };
  const auto blur = [](float distance, float sigma) { return decay(distance * distance / (2 * sigma * sigma)); };
  const float alongX = width * microscope.stretch;
  const auto [left, right] = spanOf(centre.x, alongX, microscope.width);
  const auto [top, bottom] = spanOf(centre.y, width, microscope.height);
  std::vector<float> across(std::max(right - left, 0));
  for (int x = left; x < right; ++x) across[x - left] = blur(static_cast<float>(x) - centre.x, alongX);
  for (int y = top; y < bottom; ++y) {
    const float peak = photons / (6.2831853F * alongX * width) * blur(static_cast<float>(y) - centre.y, width);
    for (int x = left; x < right; ++x) light[y * microscope.width + x] += peak * across[x - left];
  }
}

/// Wide spots of uneven brightness on a grid.
void addGlow(std::vector<float>& light, const Microscope& microscope, int frame) {
  constexpr int kGrain = 4;
  const float level = microscope.glow * decay(static_cast<float>(frame) / 20);
  for (int y = 0; y < microscope.height; y += kGrain) {
    for (int x = 0; x < microscope.width; x += kGrain) {
      const float share = std::max(1 + 0.6F * noiseOf(microscope, Chance::Glow, x, y), 0.0F);
      addSpot(light, microscope, {static_cast<float>(x), static_cast<float>(y)}, 2.5F, level * share * kGrain * kGrain);
    }
  }
}

}  // namespace

Microscope::Point Microscope::placeOf(const Molecule& molecule, int number, int frame) const {
  const Point knocked = frame >= knockFrame ? knock : Point{};
  const auto time = static_cast<float>(frame);
  Point place{molecule.place.x + drift.x * time + knocked.x + shake * noiseOf(*this, Chance::ShakeX, 0, frame),
              molecule.place.y + drift.y * time + knocked.y + shake * noiseOf(*this, Chance::ShakeY, 0, frame)};
  for (int step = std::max(static_cast<int>(molecule.on), 0); creep > 0 && step < frame; ++step) {
    place.x += creep * noiseOf(*this, Chance::CreepX, number, step);
    place.y += creep * noiseOf(*this, Chance::CreepY, number, step);
  }
  return place;
}

std::vector<float> Microscope::lightOf(std::span<const Molecule> molecules, int frame) const {
  std::vector<float> light(static_cast<std::size_t>(width) * height);
  for (int y = 0; y < height; ++y) {
    std::fill_n(&light[static_cast<std::size_t>(width) * y], width,
                background + static_cast<float>(y) * backgroundSlope);
  }
  if (glow > 0) addGlow(light, *this, frame);
  for (int number = 0; number < std::ssize(molecules); ++number) {
    const Molecule& molecule = molecules[number];
    const float lit =
        std::min(molecule.off, static_cast<float>(frame + 1)) - std::max(molecule.on, static_cast<float>(frame));
    if (lit <= 0) continue;
    const float photons =
        lit * molecule.photons * std::max(1 + wobble * noiseOf(*this, Chance::Wobble, number, frame), 0.0F);
    const Point place = placeOf(molecule, number, frame);
    addSpot(light, *this, place, molecule.width, (1 - halo) * photons);
    if (halo > 0) addSpot(light, *this, place, 3 * molecule.width, halo * photons);
  }
  if (flicker > 0) {
    const float lamp = 1 + flicker * noiseOf(*this, Chance::Flicker, 0, frame);
    for (float& photons : light) photons *= lamp;
  }
  return light;
}

std::vector<float> Microscope::expose(std::vector<float> light, int frame) const {
  constexpr float kReadVariance = 2;
  const auto firstKey = static_cast<std::uint32_t>(frame * light.size()) + scramble(seed);
  for (std::size_t i = 0; i < light.size(); ++i) {
    const float noise = noiseFrom(firstKey + static_cast<std::uint32_t>(i));
    light[i] = kOffset + kGain * (light[i] + std::sqrt(light[i] + kReadVariance) * noise);
  }
  return light;
}

}  // namespace framepeak
