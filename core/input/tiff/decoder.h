#pragma once

#include "core/input/tiff/decompressor.h"
#include "core/input/tiff/file_index.h"
#include "core/input/tiff/row_coding.h"

struct tiff;

namespace framepeak::tiff {

/// Decodes one Encoded page with libtiff. Each read makes its own, so threads share nothing but the File.
/// Everything throws Error; libtiff's harmless warnings are dropped.
class Decoder {
 public:
  Decoder(const File& file, const FileIndex& index, std::uint64_t directory);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  [[nodiscard]] bool isPlanar() const { return planar_; }

  /// Writes plain rows in this machine's byte order: of sample `plane` if the page is planar, else of all samples.
  void decode(int plane, std::span<std::byte> rows);

 private:
  struct Callbacks;

  void decodeStrips(int plane, std::span<std::byte> rows);
  void decodeTiles(int plane, std::span<std::byte> rows);
  void decodeBlock(std::uint32_t block, std::span<std::byte> rows, std::size_t rowBytes);
  [[nodiscard]] std::span<std::byte> readPacked(std::uint32_t block, std::uint64_t bytes);
  void decodeYCbCr(std::span<std::byte> rows);
  void require(bool success) const;

  const File& file_;
  const FileIndex& index_;
  const PixelFormat& format_;
  std::uint64_t directory_;
  std::uint64_t position_ = 0;
  QString failure_;
  bool planar_ = false;
  bool rawYCbCr_ = false;
  RowCoding coding_;
  std::optional<Decompressor> decompressor_;
  std::vector<std::byte> packed_;
  std::unique_ptr<::tiff, void (*)(::tiff*)> handle_;
};

}  // namespace framepeak::tiff
