#pragma once

#include "core/base/error.h"
#include "core/input/movie.h"
#include "core/input/tiff/fingerprint.h"
#include "core/input/tiff/tag_reader.h"

namespace framepeak::tiff {

inline constexpr std::uint64_t kMaxPageBytes = std::uint64_t{4} << 30;  ///< All samples of a page, decoded.
inline constexpr int kMaxSamplesPerPixel = 4096;
inline constexpr std::uint16_t kLsmTag = 34412;

/// What all pages of a movie share. How they are stored may differ from one to the next.
struct PixelFormat {
  int width = 0;
  int height = 0;
  int samples = 1;
  StoredType type;

  /// Rows start on a whole byte.
  [[nodiscard]] std::uint64_t rowBytes(std::uint64_t samplesInRow) const { return (samplesInRow * type.bits + 7) / 8; }
  /// The size of the samples of every pixel, taking `count` of each.
  [[nodiscard]] std::uint64_t bytes(std::uint64_t count) const { return rowBytes(count * width) * height; }
  [[nodiscard]] FrameShape frameShape() const;
  /// Such as "256×256 uint16".
  [[nodiscard]] QString text() const;
  bool operator==(const PixelFormat&) const = default;
};

/// Where a page is, in eight bytes, since a movie can have millions.
struct Page {
  enum class Storage : std::uint64_t {
    Interleaved,  ///< Plain rows, back to back from `offset`, with the samples of a pixel together.
    Planar,       ///< The same, but all rows of one sample come before the next sample's.
    Encoded,      ///< Compressed, tiled or scattered: libtiff decodes the directory at `offset`.
  };
  std::uint64_t offset : 62;
  Storage storage : 2;

  /// How much of the file a page that is not Encoded takes up.
  [[nodiscard]] std::uint64_t bytes(const PixelFormat& format) const {
    return storage == Storage::Planar ? format.bytes(1) * format.samples : format.bytes(format.samples);
  }
};

/// Makes sense of a page's tags. Throws Error, naming the file, for what is past a limit or cannot be decoded.
class PageInspector {
 public:
  /// Zeiss LSM files, with `isLsm`, state the size that a strip has when it is unpacked.
  PageInspector(TagReader& tags, bool isLsm) : tags_(tags), isLsm_(isLsm) {}

  /// Thumbnails, overviews and transparency masks.
  [[nodiscard]] bool isAuxiliary(const Directory& directory);
  [[nodiscard]] PixelFormat format(const Directory& directory);
  /// Nothing if some of the page's pixels are not in the file. Call it for the pages in their order.
  [[nodiscard]] std::optional<Page> locate(const Directory& directory, const PixelFormat& format);
  /// The strip or tile that lies `fraction` of the way through the page that was located last.
  [[nodiscard]] Extent block(double fraction) const;

 private:
  [[nodiscard]] StoredType storedType(const Directory& directory, std::uint64_t samples);
  void unwrapOffsets(const Directory& directory, bool isForLibtiff);
  [[nodiscard]] Error refusal(const QString& reason) const;

  TagReader& tags_;
  bool isLsm_;
  std::uint64_t lastPixels_ = 0;
  std::vector<std::uint64_t> values_;
  std::vector<std::uint64_t> offsets_;
  std::vector<std::uint64_t> counts_;
};

}  // namespace framepeak::tiff
