#pragma once

#include <QByteArray>

#include <cstdint>
#include <vector>

namespace framepeak {

/// An 8-bit picture, black to begin with.
struct GreyPicture {
  int width;
  int height;
  std::vector<std::uint8_t> pixels = std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height);

  [[nodiscard]] std::uint8_t* row(int y) { return pixels.data() + static_cast<std::size_t>(y) * width; }
};

/// A PNG file with `record` in a text chunk named "Framepeak".
[[nodiscard]] QByteArray encodePng(const GreyPicture& picture, const QByteArray& record);

}  // namespace framepeak
