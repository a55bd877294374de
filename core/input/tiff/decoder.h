#pragma once

#include "core/input/tiff/page.h"

struct tiff;

namespace framepeak::tiff {

/// Decodes one Encoded page with libtiff. Each read makes its own, so threads share nothing but the File.
/// Everything throws Error; libtiff's harmless warnings are dropped.
class Decoder {
 public:
  Decoder(const File& file, std::uint64_t directory, const PixelFormat& format);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  [[nodiscard]] bool isPlanar() const { return planar_; }

  /// Writes plain rows in this machine's byte order: of sample `plane` if the page is planar, else of all samples.
  void decode(int plane, std::span<std::byte> rows);

 private:
  struct Callbacks;

  void decodeStrips(int plane, std::span<std::byte> rows);
  void decodeTiles(int plane, std::span<std::byte> rows);
  void decodeYCbCr(std::span<std::byte> rows);
  void require(bool success) const;

  const File& file_;
  PixelFormat format_;
  std::uint64_t position_ = 0;
  QString failure_;
  bool planar_ = false;
  bool rawYCbCr_ = false;
  std::unique_ptr<::tiff, void (*)(::tiff*)> handle_;
};

}  // namespace framepeak::tiff
