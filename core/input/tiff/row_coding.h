#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace framepeak::tiff {

/// Turns big-endian samples of `bits` bits into this machine's order. Samples that are packed stay as they are.
void swapBytes(std::span<std::byte> samples, int bits);

/// How the rows of a strip or tile were prepared for compression.
struct RowCoding {
  std::uint16_t predictor = 1;  ///< The TIFF tag: 1 for none, 2 for differences, 3 for differences of floats' bytes.
  int bits = 16;
  int samples = 1;  ///< How many lie together for each pixel.
  bool bigEndian = false;
};

/// Turns unpacked rows into plain samples in this machine's byte order. False if the predictor does not fit them.
[[nodiscard]] bool restoreRows(std::span<std::byte> rows, std::size_t rowBytes, const RowCoding& coding);

}  // namespace framepeak::tiff
