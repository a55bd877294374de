#pragma once

#include <bit>
#include <vector>

#include "core/input/tiff/file.h"

namespace framepeak::tiff {

/// A classic TIFF's offsets have 32 bits. Some programs write on past this size, and their offsets start again from 0.
inline constexpr std::uint64_t kOffsetWrap = std::uint64_t{1} << 32;

/// In such a file, where an offset in the directory at `directory` points: close by, or else where it says.
[[nodiscard]] std::uint64_t unwrapNear(std::uint64_t offset, std::uint64_t directory);
/// In such a file, the first place from `earliest` on that `offset` can stand for.
[[nodiscard]] inline std::uint64_t unwrapFrom(std::uint64_t offset, std::uint64_t earliest) {
  return earliest + (offset - earliest) % kOffsetWrap;
}

/// One tag of a directory.
struct Entry {
  std::uint16_t tag = 0;
  std::uint16_t valueBytes = 0;  ///< The size of one value; 0 for an unknown type.
  std::uint64_t count = 0;
  std::uint64_t offset = 0;  ///< Where the values are in the file, even if that is inside the directory.
  std::uint64_t single = 0;  ///< The value, if there is just one and it is inside the directory.
};

/// The tags of one page.
struct Directory {
  std::uint64_t offset = 0;
  std::uint64_t next = 0;  ///< 0 after the last one.
  std::vector<Entry> entries;

  /// The first entry with this tag, or null.
  [[nodiscard]] const Entry* find(std::uint16_t tag) const;
};

/// Reads the directories and tags of a TIFF or BigTIFF file, on one thread.
///
/// libtiff takes over ten times as long for a directory, and cannot tell the end of a file from damage. No offset or
/// count is trusted here: what lies outside the file reads as empty or as 0.
class TagReader {
 public:
  /// Throws Error if the file cannot be opened or is no TIFF.
  explicit TagReader(const QString& path);

  [[nodiscard]] const File& file() const { return file_; }
  [[nodiscard]] bool isBigEndian() const { return bigEndian_; }
  [[nodiscard]] std::uint64_t firstDirectory() const { return firstDirectory_; }
  [[nodiscard]] bool hasWrappedOffsets() const { return offsetBytes_ == 4 && file_.stamp().size > kOffsetWrap; }
  [[nodiscard]] bool holds(std::uint64_t offset, std::uint64_t bytes) const;

  /// False if no whole directory lies at `offset`. Reuses the memory of `directory`.
  [[nodiscard]] bool read(std::uint64_t offset, Directory& directory);

  /// A tag's first value.
  [[nodiscard]] std::uint64_t number(const Directory& directory, std::uint16_t tag, std::uint64_t fallback = 0);
  /// Replaces `values` with a tag's first `limit` values, or fewer if it has fewer.
  void numbers(const Directory& directory, std::uint16_t tag, std::uint64_t limit, std::vector<std::uint64_t>& values);
  /// A tag's text up to its first zero byte, or its first `limit` bytes.
  [[nodiscard]] QByteArray text(const Directory& directory, std::uint16_t tag, std::uint64_t limit);

  [[nodiscard]] std::uint64_t numberAt(std::uint64_t offset, int bytes = 4);
  [[nodiscard]] double doubleAt(std::uint64_t offset) { return std::bit_cast<double>(numberAt(offset, 8)); }
  /// Two 32-bit numbers, the first divided by the second.
  [[nodiscard]] double ratioAt(std::uint64_t offset);
  [[nodiscard]] QByteArray bytesAt(std::uint64_t offset, std::uint64_t count);

 private:
  /// Where the directory is that `stated` points to from the one at `from`.
  [[nodiscard]] std::uint64_t directoryAt(std::uint64_t stated, std::uint64_t from);
  /// Null outside the file; valid until the next call. Reads ahead, since a page's tags lie close together.
  [[nodiscard]] const std::byte* fetch(std::uint64_t offset, std::uint64_t bytes);
  [[nodiscard]] std::uint64_t decode(const std::byte* from, int bytes) const;

  File file_;
  bool bigEndian_ = false;
  int offsetBytes_ = 4;  ///< 8 in BigTIFF.
  std::uint64_t firstDirectory_ = 0;
  std::vector<std::byte> window_;
  std::uint64_t windowOffset_ = 0;
};

}  // namespace framepeak::tiff
