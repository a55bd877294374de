#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace framepeak {

inline constexpr int kMaxSide = 32'768;
inline constexpr int kMaxFrames = 100'000'000;

/// The types that backends compute on. Readers widen or convert every stored type to one of these.
enum class SampleType { UInt8, UInt16, Int16, Float32 };

/// Calls `visitor` with a zero of the C++ type behind `type`, so that one generic lambda serves all four.
template <class Visitor>
decltype(auto) visitSampleType(SampleType type, Visitor&& visitor) {
  switch (type) {
    case SampleType::UInt8:
      return visitor(std::uint8_t{});
    case SampleType::UInt16:
      return visitor(std::uint16_t{});
    case SampleType::Int16:
      return visitor(std::int16_t{});
    case SampleType::Float32:
      break;
  }
  return visitor(float{});
}

/// One sample a pixel, in reading order, with no padding between rows.
struct FrameShape {
  int width = 0;
  int height = 0;
  SampleType type = SampleType::UInt16;

  [[nodiscard]] bool isFloat() const { return type == SampleType::Float32; }
  [[nodiscard]] std::size_t pixels() const { return static_cast<std::size_t>(width) * height; }
  [[nodiscard]] std::size_t sampleBytes() const {
    return visitSampleType(type, [](auto sample) { return sizeof sample; });
  }
  [[nodiscard]] std::size_t bytes() const { return pixels() * sampleBytes(); }
  bool operator==(const FrameShape&) const = default;
};

/// Consecutive frames. Code counts frames from 0; whatever a user sees counts them from 1.
struct FrameRange {
  int first = 0;
  int count = 0;

  [[nodiscard]] int end() const { return first + count; }
  /// Share number `index` (from 0) of `shares` nearly equal ones. It may be empty.
  [[nodiscard]] FrameRange share(int index, int shares) const;
  bool operator==(const FrameRange&) const = default;
};

/// A rectangle of pixels, counted from 0 at the top left.
struct Region {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] int right() const { return x + width; }
  [[nodiscard]] int bottom() const { return y + height; }
  [[nodiscard]] bool contains(int px, int py) const { return px >= x && px < right() && py >= y && py < bottom(); }
  bool operator==(const Region&) const = default;
};

/// A picture that owns its samples.
struct Frame {
  FrameShape shape;
  std::vector<std::byte> bytes;

  Frame() = default;
  explicit Frame(FrameShape frameShape) : shape(frameShape), bytes(frameShape.bytes()) {}

  template <class Sample>
  [[nodiscard]] const Sample* samples() const {
    return reinterpret_cast<const Sample*>(bytes.data());
  }
  [[nodiscard]] double at(int x, int y) const;
};

}  // namespace framepeak
