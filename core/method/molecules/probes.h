#pragma once

#include <span>

#include "core/base/hash.h"
#include "core/method/molecules/movie_box.h"

namespace framepeak {

/// A square of 5 x 5 samples, by rows.
using Square = std::array<float, 25>;

/// Spots are smooth and noise is not, so the fourth derivative along both axes sees noise alone.
inline constexpr std::array<float, 5> kRough{1 / 8.3666F, -4 / 8.3666F, 6 / 8.3666F, -4 / 8.3666F, 1 / 8.3666F};
/// About the shape of a spot. Like kRough, it leaves the variance of independent pixels as it is.
inline constexpr std::array<float, 5> kSmooth{1 / 8.3666F, 4 / 8.3666F, 6 / 8.3666F, 4 / 8.3666F, 1 / 8.3666F};
inline constexpr std::array<float, 5> kMiddle{0, 0.25F, 0.5F, 0.25F, 0};

[[nodiscard]] inline double filtered(const Square& square, const std::array<float, 5>& taps) {
  double sum = 0;
  for (int y = 0; y < 5; ++y) {
    double row = 0;
    for (int x = 0; x < 5; ++x) row += double{taps[x]} * square[5 * y + x];
    sum += taps[y] * row;
  }
  return sum;
}

/// One square through some planes that follow each other in one shot.
struct Probe {
  static constexpr int kMostPlanes = 5;

  std::array<Square, kMostPlanes> squares;
  const lives::Plane* planes;
};

/// Calls `visit(probe)` for about `count` random places whose samples are all sound. Bright places are rare, so with
/// `favoursLight` every fourth is the brightest of several.
template <class Visit>
void forEachProbe(std::span<const MovieBox> boxes, const Camera& camera, int planes, int count, bool favoursLight,
                  Visit&& visit) {
  std::uint32_t key = 0;
  const auto random = [&](int choices) { return static_cast<int>(below(choices, scramble(++key))); };
  for (const MovieBox& box : boxes) {
    if (box.planeCount() < planes) continue;
    box.withSamples([&](const auto& at) {
      for (int i = 0; i < count / std::ssize(boxes); ++i) {
        const int plane = random(box.planeCount() - planes + 1);
        const auto lightAt = [&](int x, int y) {
          return at(plane, x - 1, y) + at(plane, x + 1, y) + at(plane + 1, x - 1, y) + at(plane + 1, x + 1, y);
        };
        int x = 0;
        int y = 0;
        for (int tried = 0; tried < (favoursLight && i % 4 == 0 ? 12 : 1); ++tried) {
          const int otherX = 2 + random(box.tile.width - 4);
          const int otherY = 2 + random(box.tile.height - 4);
          if (tried == 0 || lightAt(otherX, otherY) > lightAt(x, y)) std::tie(x, y) = std::pair(otherX, otherY);
        }
        Probe probe;
        probe.planes = &box.planes[plane];
        bool isSound = plane + planes <= probe.planes->shotEnd;
        for (int k = 0; k < planes; ++k) {
          isSound = isSound && box.shows(plane + k, x, y, 2);
          for (int j = 0; j < 25; ++j) {
            const float sample = probe.squares[k][j] = at(plane + k, x - 2 + j % 5, y - 2 + j / 5);
            isSound = isSound && sample < camera.ceiling && sample > -SPOILT;
          }
        }
        if (isSound) visit(probe);
      }
    });
  }
}

}  // namespace framepeak
