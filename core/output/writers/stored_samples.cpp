#include "core/output/writers/stored_samples.h"

#include <QFloat16>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace framepeak {
namespace {

/// Calls `put(row, index, R)` for each pixel, where `index` counts the samples of that row.
template <class Put>
void forEachSample(const FrameResult& result, const TiffLayout& layout, int sample, std::byte* page, Put put) {
  const ResponseScale value = result.value;
  const std::size_t width = layout.width;
  const std::size_t step = layout.samplesPerPixel;
  for (int y = 0; y < layout.height; ++y) {
    const SumBits* const sums = &result.response[y * width];
    std::byte* const row = page + y * layout.rowBytes();
    for (std::size_t x = 0; x < width; ++x) put(row, x * step + sample, value(sums[x]));
  }
}

/// A `put` for whole bytes, which stores what `convert` makes of R.
template <class Stored, class Convert>
auto putAs(Convert convert) {
  return [convert](std::byte* row, std::size_t index, double response) {
    const auto stored = static_cast<Stored>(convert(response));
    std::memcpy(row + index * sizeof stored, &stored, sizeof stored);
  };
}

/// Gives the nearest integer of `type` in two's complement, of which any narrower type keeps the low bits.
auto nearestInteger(StoredType type) {
  const bool isSigned = type.kind == StoredType::Kind::Signed;
  const double beyond = std::ldexp(1.0, type.bits - (isSigned ? 1 : 0));
  const double lowest = isSigned ? -beyond : 0;
  const std::uint64_t highest = ~std::uint64_t{0} >> (64 - type.bits + (isSigned ? 1 : 0));
  return [=](double response) -> std::uint64_t {
    const double rounded = std::max(lowest, std::round(response));
    if (rounded >= beyond) return highest;
    return rounded < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(rounded))
                       : static_cast<std::uint64_t>(rounded);
  };
}

float withinHalfRange(double response) {
  constexpr double kLargestHalf = 65'504;
  return static_cast<float>(std::isfinite(response) ? std::clamp(response, -kLargestHalf, kLargestHalf) : response);
}

}  // namespace

void storeSamples(const FrameResult& result, const TiffLayout& layout, int sample, std::span<std::byte> page) {
  const auto store = [&](auto put) { forEachSample(result, layout, sample, page.data(), put); };
  const int bits = layout.bitsPerSample();
  if (layout.type == StoredType{StoredType::Kind::Float, 32} && layout.samplesPerPixel == 1) {
    return result.value.convert(result.response, {reinterpret_cast<float*>(page.data()), result.response.size()});
  }
  if (layout.type.kind == StoredType::Kind::Float) {
    const auto unchanged = [](double response) { return response; };
    if (bits == 16) return store(putAs<qfloat16>(withinHalfRange));
    return bits == 32 ? store(putAs<float>(unchanged)) : store(putAs<double>(unchanged));
  }
  const auto nearest = nearestInteger(layout.type);
  switch (bits) {
    case 8:
      return store(putAs<std::uint8_t>(nearest));
    case 16:
      return store(putAs<std::uint16_t>(nearest));
    case 32:
      return store(putAs<std::uint32_t>(nearest));
    case 64:
      return store(putAs<std::uint64_t>(nearest));
    default:  // Several samples share a byte, the first in its highest bits.
      if (sample == 0) std::ranges::fill(page, std::byte{});
      return store([=](std::byte* row, std::size_t index, double response) {
        const std::size_t bit = index * bits;
        row[bit / 8] |= static_cast<std::byte>(nearest(response) << (8 - bits)) >> bit % 8;
      });
  }
}

}  // namespace framepeak
