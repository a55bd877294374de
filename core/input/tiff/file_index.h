#pragma once

#include "core/input/tiff/page.h"

namespace framepeak::tiff {

/// How much of an input to index.
struct IndexLimits {
  std::size_t pagesPerFile = SIZE_MAX;
  std::size_t files = SIZE_MAX;
  std::stop_token stop;

  [[nodiscard]] bool isFull() const { return pagesPerFile == SIZE_MAX; }
};

/// The whole, full-resolution pages of one file, up to the first that differs from page 1 in size or type.
struct FileIndex {
  /// Why there are no more pages.
  enum class End { LastPage, CutOff, Mismatch, LimitReached };

  QString path;
  FileStamp stamp;
  bool bigEndian = false;
  bool hasWrappedOffsets = false;
  bool isLsm = false;
  PixelFormat format;
  std::vector<Page> pages;
  Fingerprint fingerprint;
  End end = End::LastPage;
  QString mismatch;  ///< A sentence on the page that caused End::Mismatch.

  /// A sentence on why the pages end early, or nothing.
  [[nodiscard]] QString note() const;
  /// Throws Error if `file` is no longer the one that was indexed. It may have grown, as during an acquisition.
  void requireUnchanged(const File& file) const;
};

/// A file that is being opened: its pages, and the tags that say what they mean.
class OpenedFile {
 public:
  /// Walks through the directories. Throws Error unless there is at least one page to read.
  OpenedFile(const QString& path, const IndexLimits& limits);

  /// Takes up to `count` pages in all if their pixels follow those of page 1 without directories. ImageJ and
  /// MetaMorph write such files, and so does any program that puts its directories last and is cut off.
  void extendTo(std::int64_t count);

  [[nodiscard]] QString name() const { return nameOf(index.path); }

  TagReader tags;
  Directory first;  ///< That of page 1.
  FileIndex index;
  std::vector<std::uint64_t> directories;  ///< The offset of each, in the file's order.
  std::vector<int> skipped;                ///< The numbers of those that are thumbnails or masks.

 private:
  void walk(const IndexLimits& limits, bool skipAuxiliary);
  void add(PageInspector& inspector, const Directory& directory);
  void takeFingerprint();
};

/// The index among the pages of directory `number`, or of the next page if that directory was skipped.
[[nodiscard]] int pageOfDirectory(const std::vector<int>& skipped, int number);

/// Opens another file of a set. Null, with a sentence in `problem`, unless it has pages of `format`.
[[nodiscard]] std::unique_ptr<OpenedFile> openSibling(const QString& path, const PixelFormat& format,
                                                      const IndexLimits& limits, QString& problem);

/// A sentence on how `found` differs from `expected`.
[[nodiscard]] QString describeMismatch(const PixelFormat& found, const PixelFormat& expected);

/// Throws Error if a header of `path` claims more pages than the limit.
void checkPageCount(const QString& path, double count);

}  // namespace framepeak::tiff
