#pragma once

#include <cstdint>

namespace framepeak {

/// Random-looking bits that depend on `key` alone. Unlike <random>'s distributions, they are the same with every
/// standard library, and any of them can be had without the ones before.
[[nodiscard]] constexpr std::uint32_t scramble(std::uint32_t key) {
  key = (key ^ (key >> 16)) * 0x7feb352dU;
  key = (key ^ (key >> 15)) * 0x846ca68bU;
  return key ^ (key >> 16);
}

/// Maps random bits to an integer from 0 to `count - 1`.
[[nodiscard]] constexpr std::uint32_t below(std::uint32_t count, std::uint32_t bits) {
  return static_cast<std::uint32_t>((std::uint64_t{bits} * count) >> 32);
}

}  // namespace framepeak
