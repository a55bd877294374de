#pragma once

#include <QByteArray>

#include <cstdint>
#include <vector>

namespace framepeak {

/// An 8-bit picture, black to begin with, laid out as PNG compresses it: a zero byte stands before each row.
struct GreyPicture {
  int width;
  int height;
  std::vector<std::uint8_t> bytes = std::vector<std::uint8_t>(offsetOf(width, 0, height) - 1);

  [[nodiscard]] static std::size_t offsetOf(int width, int x, int y) {
    return std::size_t{1} + x + (width + std::size_t{1}) * y;
  }
  [[nodiscard]] std::uint8_t* row(int y) { return bytes.data() + offsetOf(width, 0, y); }
};

/// A PNG file with `record` in a text chunk named "Framepeak".
[[nodiscard]] QByteArray encodePng(const GreyPicture& picture, const QByteArray& record);
/// The same from the bytes of a GreyPicture that are compressed already.
[[nodiscard]] QByteArray encodePng(int width, int height, const QByteArray& deflated, const QByteArray& record);

}  // namespace framepeak
