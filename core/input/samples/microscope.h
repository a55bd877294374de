#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace framepeak {

/// The one simulator, behind the built-in movies and the tests. Any frame can be drawn by itself, with the same pixels
/// on every platform. Lengths are in pixels, whose centres are whole numbers; frame k is exposed from time k to k + 1.
/// The defaults are those of the built-in movies, whose molecules are ideal.
struct Microscope {
  struct Point {
    float x = 0;
    float y = 0;
  };

  struct Molecule {
    Point place;
    float on;
    float off;
    float photons;  ///< In a whole lit frame.
    float width = 1.3F;
  };

  static constexpr float kGain = 2;
  static constexpr float kOffset = 100;

  int width = 256;
  int height = 256;
  float background = 15;           ///< Photons a pixel in the top row,
  float backgroundSlope = 0.0625;  ///< and what each row adds.
  float glow = 0;                  ///< A cell's own patchy light at first. It fades to half in about 14 frames.
  float stretch = 1;               ///< Spots are this much longer along x.
  float halo = 0;                  ///< The share of a spot's light that is three times as wide.
  float wobble = 0;                ///< Of each molecule's brightness from frame to frame, as a share.
  float creep = 0;                 ///< Each molecule's random step in a frame, along each axis.
  float flicker = 0;               ///< Of the lamp, as a share.
  float shake = 0;                 ///< Of the stage.
  Point drift;                     ///< Of the stage, in each frame.
  Point knock;                     ///< Where the stage jumps to,
  int knockFrame = 0;              ///< from this frame on.
  std::uint32_t seed = 0;

  /// Where molecule `number` of a list lies in a frame.
  [[nodiscard]] Point placeOf(const Molecule& molecule, int number, int frame) const;

  /// The photons that each pixel can expect.
  [[nodiscard]] std::vector<float> lightOf(std::span<const Molecule> molecules, int frame) const;

  /// The camera's counts for that light, with its noise.
  [[nodiscard]] std::vector<float> expose(std::vector<float> light, int frame) const;
};

}  // namespace framepeak
