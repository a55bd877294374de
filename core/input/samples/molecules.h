#pragma once

#include <cstdint>
#include <span>

namespace framepeak {

/// One frame of `sample:blinking`: emitters that flash for one to four whole frames.
void drawBlinkingFrame(int frame, std::span<std::uint16_t> pixels);

inline constexpr int kBleachingFrames = 1000;
inline constexpr int kBleachingMolecules = 1500;

/// One frame of `sample:bleaching`: molecules that are all lit at first, and go dark one by one in mid-frame.
void drawBleachingFrame(int frame, std::span<std::uint16_t> pixels);

}  // namespace framepeak
