#pragma once

#include "core/input/movie.h"

namespace framepeak {

class TiffClient;

/// What the pages of a TIFF stack hold. They run through channels, then slices, then frames, as in ImageJ.
struct TiffLayout {
  int width = 0;
  int height = 0;
  int frames = 1;
  int slices = 1;
  int channels = 1;  ///< Those with pages of their own.
  StoredType type{StoredType::Kind::Float, 32};
  int samplesPerPixel = 1;
  bool isColour = false;
  bool minIsWhite = false;
  std::vector<std::uint32_t> palette;
  std::optional<double> pixelSizeNm;
  std::optional<double> pixelHeightNm;  ///< Set only if pixels are not square.
  std::optional<double> frameIntervalSeconds;
  bool isCompressed = true;

  [[nodiscard]] std::int64_t pages() const { return std::int64_t{frames} * slices * channels; }
  /// Few programs read packed samples of 12 bits and the like, so those are widened to whole bytes.
  [[nodiscard]] int bitsPerSample() const;
  [[nodiscard]] std::size_t rowBytes() const {
    return (static_cast<std::size_t>(width) * samplesPerPixel * bitsPerSample() + 7) / 8;
  }
  [[nodiscard]] int rowsPerStrip() const;
  [[nodiscard]] int stripsPerPage() const { return (height + rowsPerStrip() - 1) / rowsPerStrip(); }

  /// Sets the tags that every page has.
  void describePage(TiffClient& tiff) const;
  /// Sets the first page's further tags: the axes and units in ImageJ's words, and `record`.
  void describeStack(TiffClient& tiff, const QByteArray& record) const;
};

}  // namespace framepeak
