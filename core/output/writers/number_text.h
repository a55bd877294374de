#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <utility>

namespace framepeak {

/// The room that writing one number needs.
inline constexpr int kLongestNumber = 24;

/// Writes `number` at `out`, and returns the end of its text.
[[nodiscard]] char* putNumber(char* out, std::integral auto number) {
  return std::to_chars(out, out + kLongestNumber, number).ptr;
}

/// Writes the shortest text that reads back as exactly `number`, spelt as Python does: 203.0, 12.5625, 1e-05.
[[nodiscard]] char* putNumber(char* out, double number);

/// Writes `number` with `digits` significant digits, of which there may be up to 9.
[[nodiscard]] char* putRounded(char* out, double number, int digits);

struct NumberText {
  std::array<char, kLongestNumber> characters;
  std::ptrdiff_t size;
};

/// putNumber() with a memory, for one column. A dense table repeats a few hundred numbers, and copying their text is
/// quicker than working it out.
class RecentNumbers {
 public:
  template <class Number>
  [[nodiscard]] const NumberText& textOf(Number number) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &number, sizeof number);
    // Coordinates are spread evenly as they are; a multiplication mixes the bits of other numbers.
    auto& [known, text] = entries_[(std::integral<Number> ? bits : bits * 0x9E3779B97F4A7C15 >> 53) % entries_.size()];
    if (known != bits || text.size == 0) [[unlikely]] {
      known = bits;
      text.size = putNumber(text.characters.data(), number) - text.characters.data();
    }
    return text;
  }

 private:
  std::array<std::pair<std::uint64_t, NumberText>, 2048> entries_{};
};

}  // namespace framepeak
