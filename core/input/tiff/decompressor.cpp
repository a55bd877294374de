#include "core/input/tiff/decompressor.h"

#include <libdeflate.h>
#include <lzma.h>
#include <tiff.h>
#include <zstd.h>

#include <algorithm>
#include <new>

namespace framepeak::tiff {
namespace {

/// Some writers fill the last strip up to the height of the others.
constexpr std::size_t kMostPadding = 64 << 20;
/// Four times what LZMA's strongest preset needs.
constexpr std::uint64_t kLzmaMemory = 260 << 20;

bool isDeflate(std::uint16_t compression) {
  return compression == COMPRESSION_ADOBE_DEFLATE || compression == COMPRESSION_DEFLATE;
}

}  // namespace

bool Decompressor::handles(std::uint16_t compression) {
  return isDeflate(compression) || compression == COMPRESSION_ZSTD || compression == COMPRESSION_LZMA;
}

Decompressor::Decompressor(std::uint16_t compression)
    : deflate_(isDeflate(compression) ? libdeflate_alloc_decompressor() : nullptr, libdeflate_free_decompressor),
      zstd_(compression == COMPRESSION_ZSTD ? ZSTD_createDCtx() : nullptr, ZSTD_freeDCtx) {
  if (!deflate_ && !zstd_ && compression != COMPRESSION_LZMA) throw std::bad_alloc();
}

bool Decompressor::unpack(std::span<const std::byte> packed, std::span<std::byte> plain) {
  if (const auto count = unpackWhole(packed, plain)) return *count == plain.size();
  const std::size_t room = plain.size() + kMostPadding;
  const auto padded = std::make_unique_for_overwrite<std::byte[]>(room);
  if (unpackWhole(packed, {padded.get(), room}).value_or(0) < plain.size()) return false;
  std::copy_n(padded.get(), plain.size(), plain.begin());
  return true;
}

std::optional<std::size_t> Decompressor::unpackWhole(std::span<const std::byte> packed, std::span<std::byte> plain) {
  std::size_t count = 0;
  bool isIntact = false;
  if (deflate_) {
    isIntact = libdeflate_zlib_decompress(deflate_.get(), packed.data(), packed.size(), plain.data(), plain.size(),
                                          &count) == LIBDEFLATE_SUCCESS;
  } else if (zstd_) {
    // Bytes that pad the strip after the stream would be taken for a second, damaged one.
    const std::size_t length = ZSTD_findFrameCompressedSize(packed.data(), packed.size());
    if (ZSTD_isError(length)) return {};
    count = ZSTD_decompressDCtx(zstd_.get(), plain.data(), plain.size(), packed.data(), length);
    isIntact = !ZSTD_isError(count);
  } else {
    std::uint64_t memory = kLzmaMemory;
    std::size_t used = 0;
    isIntact = lzma_stream_buffer_decode(&memory, 0, nullptr, reinterpret_cast<const std::uint8_t*>(packed.data()),
                                         &used, packed.size(), reinterpret_cast<std::uint8_t*>(plain.data()), &count,
                                         plain.size()) == LZMA_OK;
  }
  return isIntact ? std::optional(count) : std::nullopt;
}

}  // namespace framepeak::tiff
