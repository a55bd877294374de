#pragma once

#include <QByteArray>

#include <cstdint>
#include <memory>
#include <span>

// All of these give a zlib stream, as TIFF and PNG files hold. Any number of threads may call them at once.
namespace framepeak {

/// Compresses any bytes, in the quickest way that suits the `typical` ones.
class Deflater {
 public:
  explicit Deflater(std::span<const std::byte> typical);
  ~Deflater();

  [[nodiscard]] QByteArray operator()(std::span<const std::byte> bytes) const;

 private:
  struct ByteCode;
  std::unique_ptr<const ByteCode> byteCode_;
};

[[nodiscard]] inline QByteArray deflateBytes(std::span<const std::byte> bytes) {
  return Deflater(bytes)(bytes);
}

struct NonzeroByte {
  std::uint32_t offset;
  std::uint8_t value;
};

/// Compresses `size` bytes that are zero but for `nonzero`, which are in order. A map of maxima is nearly all zeros,
/// and this takes time for the maxima alone.
[[nodiscard]] QByteArray deflateSparse(std::size_t size, std::span<const NonzeroByte> nonzero);

}  // namespace framepeak
