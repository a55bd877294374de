// Only +, -, *, / and sqrt are used: IEEE 754 fixes their results, while exp, sin and log differ between libraries.
#include "core/input/samples/stage.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/base/hash.h"

namespace framepeak::stage {
namespace {

constexpr int kSpotReach = 5;  // Pixels.
constexpr float kSpotSigma = 1.3F;
constexpr float kCameraGain = 2;
constexpr float kCameraOffset = 100;
constexpr float kReadVariance = 2;

std::vector<Point> layOutSites() {
  std::vector<std::vector<Point>> strokes{
      {{48, 128}, {92, 70}, {110, 92}, {138, 44}, {208, 128}},
      {{58, 190}, {58, 146}, {78, 146}, {84, 152}, {84, 164}, {78, 170}, {58, 170}},
      {{120, 146}, {96, 146}, {96, 190}, {120, 190}},
      {{96, 168}, {116, 168}},
      {{129, 190}, {145, 146}, {161, 190}},
      {{135, 175}, {155, 175}},
      {{173, 146}, {173, 190}},
      {{198, 146}, {173, 168}, {199, 190}},
      {},
  };
  Point spoke{114, 0};
  for (int corner = 0; corner <= 120; ++corner) {
    strokes.back().push_back({128 + spoke.x, 128 + spoke.y});
    constexpr float kCos = 0.99862953F;  // Of 3 degrees.
    constexpr float kSin = 0.05233596F;
    spoke = {spoke.x * kCos - spoke.y * kSin, spoke.x * kSin + spoke.y * kCos};
  }

  std::vector<Point> sites;
  for (const std::vector<Point>& stroke : strokes) {
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      const Point from = stroke[i - 1];
      const Point span{stroke[i].x - from.x, stroke[i].y - from.y};
      const float length = std::sqrt(span.x * span.x + span.y * span.y);
      const Point unit{span.x / length, span.y / length};
      for (int step = 0; step < static_cast<int>(length * 10); ++step) {
        const float along = static_cast<float>(step) / 10;
        const float across = step % 2 == 0 ? 1 : -1;
        sites.push_back({from.x + along * unit.x - across * unit.y, from.y + along * unit.y + across * unit.x});
      }
    }
  }
  return sites;
}

/// exp(-distance^2 / (2 sigma^2)), as (1 - x / 64)^64.
float blur(float distance) {
  float value = 1 - distance * distance / (128 * kSpotSigma * kSpotSigma);
  for (int squaring = 0; squaring < 6; ++squaring) value *= value;
  return value;
}

/// Mean 0 and variance 1, and nearly normal: the sum of four random bytes.
float noiseFrom(std::uint32_t bits) {
  const auto sum = static_cast<int>((bits & 255) + (bits >> 8 & 255) + (bits >> 16 & 255) + (bits >> 24));
  return static_cast<float>(sum - 510) * (1 / 147.8F);
}

}  // namespace

const std::vector<Point>& bindingSites() {
  static const std::vector<Point> sites = layOutSites();
  return sites;
}

std::vector<float> background() {
  std::vector<float> photons(std::size_t{kSide} * kSide);
  for (int y = 0; y < kSide; ++y) {
    std::fill_n(&photons[std::size_t{kSide} * y], kSide, 15 + static_cast<float>(y) / 16);
  }
  return photons;
}

void addSpot(std::vector<float>& photons, Point centre, float total) {
  const int left = static_cast<int>(centre.x) - kSpotReach;
  const int top = static_cast<int>(centre.y) - kSpotReach;
  std::array<float, 2 * kSpotReach + 2> across{};
  for (int i = 0; i < std::ssize(across); ++i) across[i] = blur(static_cast<float>(left + i) - centre.x);
  for (int y = top; y < top + std::ssize(across); ++y) {
    const float peak = total / (6.2831853F * kSpotSigma * kSpotSigma) * blur(static_cast<float>(y) - centre.y);
    for (int i = 0; i < std::ssize(across); ++i) photons[y * kSide + left + i] += peak * across[i];
  }
}

void expose(const std::vector<float>& photons, int frame, std::span<std::uint16_t> pixels) {
  const auto firstKey = static_cast<std::uint32_t>(frame * pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const float noise = noiseFrom(scramble(firstKey + static_cast<std::uint32_t>(i)));
    const float electrons = photons[i] + std::sqrt(photons[i] + kReadVariance) * noise;
    pixels[i] = static_cast<std::uint16_t>(kCameraOffset + kCameraGain * electrons);
  }
}

}  // namespace framepeak::stage
