#pragma once

#include <cstdint>
#include <span>

namespace framepeak {

inline constexpr int kSampleSide = 256;

/// One frame of `sample:blinking`: emitters that flash along a ring, a mountain and the word PEAK. Every stroke is two
/// lines 2 pixels apart, which the microscope's blur merges and the summed map separates.
void drawBlinkingFrame(int frame, std::span<std::uint16_t> pixels);

}  // namespace framepeak
