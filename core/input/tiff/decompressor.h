#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

struct libdeflate_decompressor;
struct ZSTD_DCtx_s;

namespace framepeak::tiff {

/// Unpacks the codecs that can carry a checksum: Deflate, Zstandard and LZMA. libtiff stops as soon as a strip is
/// full, so it misses the checksum of just those damaged strips that come out too long.
class Decompressor {
 public:
  [[nodiscard]] static bool handles(std::uint16_t compression);

  explicit Decompressor(std::uint16_t compression);

  /// Fills `plain` from a whole, intact stream, or returns false. The stream may hold padding beyond `plain`.
  [[nodiscard]] bool unpack(std::span<const std::byte> packed, std::span<std::byte> plain);

 private:
  /// How many bytes came out; nothing if the stream is damaged or does not fit.
  [[nodiscard]] std::optional<std::size_t> unpackWhole(std::span<const std::byte> packed, std::span<std::byte> plain);

  std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> deflate_;
  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> zstd_;
};

}  // namespace framepeak::tiff
