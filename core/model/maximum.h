#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

namespace framepeak {

/// A weighted sum S as a device leaves it: an int32 for integer samples, else a float32.
using SumBits = std::uint32_t;

/// Devices make different NaNs, so a response holds only this one.
inline constexpr SumBits kQuietNan = 0x7fc00000;

/// Turns sums into responses, R = S / divisor. Only the host divides, so no device can round differently.
struct ResponseScale {
  bool isFloat = false;
  int divisor = 1;

  [[nodiscard]] double operator()(SumBits sum) const {
    return (isFloat ? double{std::bit_cast<float>(sum)} : static_cast<double>(std::bit_cast<std::int32_t>(sum))) /
           divisor;
  }

  /// A whole picture of responses, on all cores.
  void convert(std::span<const SumBits> sums, std::span<float> responses) const;
};

/// Eight bytes, laid out as the kernels write them: a dense movie has tens of millions.
struct Maximum {
  std::uint16_t x;
  std::uint16_t y;
  SumBits sum;

  bool operator==(const Maximum&) const = default;
};

/// The gauss5 sums of the difference at a maximum and around it, [y][x], from which the host refines its position.
using PeakProfile = std::array<std::array<SumBits, 3>, 3>;

[[nodiscard]] inline double rootMeanSquare(double squares, std::int64_t count) {
  return count > 0 ? std::sqrt(squares / static_cast<double>(count)) : 0;
}

/// How far the true peak lies from the centre of its pixel, in pixels, from -0.75 to 0.75.
struct SubPixelOffset {
  float x = 0;
  float y = 0;

  bool operator==(const SubPixelOffset&) const = default;
};

}  // namespace framepeak
