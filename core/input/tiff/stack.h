#pragma once

#include "core/input/tiff/page.h"

namespace framepeak::tiff {

/// How much of an input to index.
struct Effort {
  std::size_t pagesPerFile = SIZE_MAX;
  std::size_t files = SIZE_MAX;
  std::stop_token stop;

  [[nodiscard]] bool isFull() const { return pagesPerFile == SIZE_MAX; }
};

/// The whole, full-resolution pages of one file, up to the first that differs from page 1 in size or type.
struct Stack {
  /// Why there are no more pages.
  enum class End { LastPage, CutOff, Mismatch, EffortSpent };

  QString path;
  FileStamp stamp;
  bool bigEndian = false;
  PixelFormat format;
  std::vector<Page> pages;
  std::uint64_t firstBytes = 0;  ///< Those of page 1, which tell a file that has grown from a longer one in its place.
  End end = End::LastPage;
  QString mismatch;  ///< A sentence on the page that ended the stack with End::Mismatch.

  /// A sentence on why the stack ended early, or nothing.
  [[nodiscard]] QString note() const;
  /// Throws Error if `file` is no longer the one that was indexed. It may have grown, as during an acquisition.
  void requireUnchanged(const File& file) const;
};

/// A file that is being opened: its pages, and the tags that say what they mean.
class StackFile {
 public:
  /// Walks through the directories. Throws Error unless there is at least one page to read.
  StackFile(const QString& path, const Effort& effort);

  /// Takes up to `count` pages in all if their pixels follow those of page 1 without directories. ImageJ and
  /// MetaMorph write such files, and so does any program that puts its directories last and is cut off.
  void extendTo(std::int64_t count);

  [[nodiscard]] QString name() const { return nameOf(stack.path); }

  TagReader tags;
  Directory first;  ///< That of page 1.
  Stack stack;
  std::vector<std::uint64_t> directories;  ///< The offset of each, in the file's order.
  std::vector<int> skipped;                ///< The numbers of those that are thumbnails or masks.

 private:
  void walk(const Effort& effort, bool skipAuxiliary);
  void add(PageInspector& inspector, const Directory& directory);
};

/// The index among the pages of directory `number`, or of the next page if that directory was skipped.
[[nodiscard]] int pageOfDirectory(const std::vector<int>& skipped, int number);

/// Opens another file of a set. Null, with a sentence in `problem`, unless it has pages of `format`.
[[nodiscard]] std::unique_ptr<StackFile> openSibling(const QString& path, const PixelFormat& format,
                                                     const Effort& effort, QString& problem);

/// A sentence on how `found` differs from `expected`.
[[nodiscard]] QString describeMismatch(const PixelFormat& found, const PixelFormat& expected);

/// Throws Error if a header of `path` claims more pages than the limit.
void checkPageCount(const QString& path, double count);

}  // namespace framepeak::tiff
