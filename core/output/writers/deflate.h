#pragma once

#include <QByteArray>

#include <cstdint>
#include <span>

// Both functions give a zlib stream, as TIFF and PNG files hold. Any number of threads may call them at once.
namespace framepeak {

[[nodiscard]] QByteArray deflateBytes(std::span<const std::byte> bytes);

struct NonzeroByte {
  std::uint32_t offset;
  std::uint8_t value;
};

/// Compresses `size` bytes that are zero but for `nonzero`, which are in order. A map of maxima is nearly all zeros,
/// and this takes time for the maxima alone.
[[nodiscard]] QByteArray deflateSparse(std::size_t size, std::span<const NonzeroByte> nonzero);

}  // namespace framepeak
