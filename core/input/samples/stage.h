#pragma once

#include <cstdint>
#include <span>
#include <vector>

/// The sample and the camera that the built-in movies share.
namespace framepeak::stage {

inline constexpr int kSide = 256;

struct Point {
  float x, y;
};

/// The places where emitters sit, a tenth of a pixel apart: along a ring, a mountain and the word PEAK. Every stroke is
/// two lines 2 pixels apart, which the microscope's blur merges and the summed map separates.
[[nodiscard]] const std::vector<Point>& bindingSites();

/// The photons in each pixel of a frame without molecules.
[[nodiscard]] std::vector<float> background();
void addSpot(std::vector<float>& photons, Point centre, float total);
/// Adds the camera's noise, which differs from frame to frame.
void expose(const std::vector<float>& photons, int frame, std::span<std::uint16_t> pixels);

}  // namespace framepeak::stage
