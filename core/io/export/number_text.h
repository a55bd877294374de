#pragma once

#include <charconv>
#include <concepts>

namespace framepeak {

/// The most characters that putInteger() or putReal() writes.
inline constexpr int kLongestNumber = 24;

/// Writes `number` at `out`, and returns the end of its text.
[[nodiscard]] char* putInteger(char* out, std::integral auto number) {
  return std::to_chars(out, out + kLongestNumber, number).ptr;
}

/// Writes the shortest text that reads back as exactly `number`, spelt as Python does: 203.0, 12.5625, 1e-05.
[[nodiscard]] char* putReal(char* out, double number);

}  // namespace framepeak
