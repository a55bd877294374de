#pragma once

#include <QFile>

#include <cstdint>
#include <memory>
#include <span>

#include "core/input/folders.h"

namespace framepeak::tiff {

/// Enough to notice that a file has changed between indexing it and reading it.
struct FileStamp {
  std::uint64_t size = 0;
  std::int64_t modified = 0;
  std::int64_t touched = 0;  ///< Moves on even if a program puts the time of modification back.
  bool hasName = false;      ///< A file that is deleted or replaced stays readable for those who have it open.

  bool operator==(const FileStamp&) const = default;
};

/// An open file that any number of threads may read at once. It is never mapped into memory: a mapped file that
/// shrinks ends the process, whereas a read just comes up short.
class File {
 public:
#ifdef _WIN32
  using Handle = void*;
#else
  using Handle = int;
#endif

  /// Throws Error.
  explicit File(const QString& path);

  [[nodiscard]] QString path() const {
    return file_.fileName();
  }
  /// As it was when the file was opened.
  [[nodiscard]] FileStamp stamp() const {
    return stamp_;
  }
  [[nodiscard]] FileStamp currentStamp() const;

  /// Returns how many bytes there were, which is fewer than asked for only at the file's end or after a failure.
  [[nodiscard]] std::size_t readSome(std::uint64_t offset, std::span<std::byte> destination) const;
  /// Throws Error unless all of `destination` is filled.
  void read(std::uint64_t offset, std::span<std::byte> destination) const;

 private:
  QFile file_;
  int descriptor_ = -1;
  Handle handle_{};
  std::shared_ptr<void> closer_;  // Of a handle that is not Qt's.
  FileStamp stamp_;
};

}  // namespace framepeak::tiff
