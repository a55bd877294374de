#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace framepeak {

/// Four floats that the compiler treats as one vector. Their number is fixed, so sums have the same order, and the
/// same bits, on every processor.
using Quad = float __attribute__((vector_size(16)));

[[nodiscard]] inline Quad quadOf(float value) {
  return Quad{value, value, value, value};
}
[[nodiscard]] inline Quad larger(Quad a, Quad b) {
  return a > b ? a : b;
}
[[nodiscard]] inline float total(Quad quad) {
  return (quad[0] + quad[1]) + (quad[2] + quad[3]);
}

/// Four samples from any address.
template <class Sample>
[[nodiscard]] Quad quadFrom(const Sample* samples) {
  using Ints = std::int32_t __attribute__((vector_size(16)));
  if constexpr (sizeof(Sample) == 2) {
    // Spelt out, as compilers would widen them one by one: each sample twice in an int, shifted down.
    using Longs = std::int64_t __attribute__((vector_size(16)));
    using Shorts = std::int16_t __attribute__((vector_size(16)));
    std::int64_t bits = 0;
    std::memcpy(&bits, samples, sizeof bits);
    const auto shorts = std::bit_cast<Shorts>(Longs{bits, 0});
    const auto twice = std::bit_cast<Ints>(__builtin_shufflevector(shorts, shorts, 0, 0, 1, 1, 2, 2, 3, 3));
    return __builtin_convertvector(std::is_signed_v<Sample> ? twice >> 16 : twice & 0xffff, Quad);
  } else if constexpr (sizeof(Sample) == 1) {
    return __builtin_convertvector((Ints{samples[0], samples[1], samples[2], samples[3]}), Quad);
  } else {
    return Quad{samples[0], samples[1], samples[2], samples[3]};
  }
}

/// A small square of pixels in reading order, four at a time. Its side is a multiple of 4.
class Patch {
 public:
  static constexpr int kLargestSide = 32;

  /// Leaves the pixels unset: a run makes millions of patches.
  explicit Patch(int side) : side_(side), quadCount_(side * side / 4) {}
  Patch(const Patch& other) : Patch(other.side_) { *this = other; }
  Patch& operator=(const Patch& other) {
    resize(other.side_);
    if (this != &other) std::copy_n(other.quads_.begin(), quadCount_, quads_.begin());
    return *this;
  }

  void resize(int side) {
    side_ = side;
    quadCount_ = side * side / 4;
  }

  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] int quadCount() const { return quadCount_; }
  [[nodiscard]] Quad& operator[](int i) { return quads_[i]; }
  [[nodiscard]] Quad operator[](int i) const { return quads_[i]; }
  [[nodiscard]] float at(int x, int y) const { return quads_[(y * side_ + x) / 4][x % 4]; }
  void set(int x, int y, float value) { quads_[(y * side_ + x) / 4][x % 4] = value; }

  /// Sets quad `i` to `value(i)`, for each.
  template <class Value>
  void fill(Value&& value) {
    for (int i = 0, count = quadCount_; i < count; ++i) quads_[i] = value(i);
  }

  /// The sum over all pixels of `term(i)`.
  template <class Term>
  [[nodiscard]] float sum(Term&& term) const {
    Quad even{};
    Quad odd{};
    for (int i = 0; i < quadCount_; i += 2) {
      even += term(i);
      odd += term(i + 1);
    }
    return total(even + odd);
  }

  [[nodiscard]] float dot(const Patch& other) const {
    return sum([&](int i) { return quads_[i] * other[i]; });
  }

  /// Under the weights (1 2 1) x (1 2 1) / 16, with edge pixels repeated.
  [[nodiscard]] Patch smoothed() const;

 private:
  int side_;
  int quadCount_;
  std::array<Quad, std::size_t{kLargestSide} * kLargestSide / 4> quads_;
};

/// A Gaussian of area 1 along one side of a patch, and each pixel's distance from its centre in widths.
struct Bell {
  std::array<Quad, Patch::kLargestSide / 4> height;
  std::array<Quad, Patch::kLargestSide / 4> distance;

  Bell(float centre, float width, int side);

  [[nodiscard]] float heightAt(int i) const { return height[i / 4][i % 4]; }
  [[nodiscard]] float distanceAt(int i) const { return distance[i / 4][i % 4]; }
};

/// Draws a round spot of light 1, and its products with the distance from its centre along x and y.
void drawSpot(float x, float y, float width, Patch& spot, Patch& alongX, Patch& alongY);

}  // namespace framepeak
