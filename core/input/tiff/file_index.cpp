#include "core/input/tiff/file_index.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace framepeak::tiff {
namespace {

/// Writers pad to a multiple of at most this many bytes.
constexpr std::uint64_t kLargestAlignment = 16;

/// Notices a chain of directories that runs in a circle. It costs nothing while the chain only leads forward.
class LoopGuard {
 public:
  bool repeats(std::uint64_t offset, const std::vector<std::uint64_t>& earlier) {
    if (seen_.empty()) {
      if (earlier.empty() || offset > earlier.back()) return false;
      seen_.insert(earlier.begin(), earlier.end());
    }
    return !seen_.insert(offset).second;
  }

 private:
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

QString FileIndex::note() const {
  if (end != End::CutOff) return mismatch;
  return Text::tr("%1 is cut off or damaged after page %2; every whole page is read.")
      .arg(nameOf(path), QString::number(pages.size()));
}

void FileIndex::requireUnchanged(const File& file) const {
  const FileStamp now = file.currentStamp();
  if (now == stamp) return;
  if (now.hasName != stamp.hasName) throw Error(Text::tr("%1 was deleted or replaced while it was open.").arg(path));
  const bool hasGrown = now.size > stamp.size;
  // Renaming a file or changing its permissions touches it too.
  const bool wasOnlyTouched = now.size == stamp.size && now.modified == stamp.modified;
  if ((hasGrown || wasOnlyTouched) && fingerprint.matches(file)) return;
  throw Error(Text::tr("%1 has shrunk or changed since it was opened; open it again.").arg(path));
}

OpenedFile::OpenedFile(const QString& path, const IndexLimits& limits)
    : tags(path), index{path, tags.file().stamp(), tags.isBigEndian(), tags.hasWrappedOffsets()} {
  index.isLsm = tags.read(tags.firstDirectory(), first) && first.find(kLsmTag);
  walk(limits, true);
  // An overview that was saved on its own keeps its mark.
  if (index.pages.empty() && index.end == FileIndex::End::LastPage) walk(limits, false);
  if (index.pages.empty()) throw Error(Text::tr("%1 is cut off or damaged: it holds no whole picture.").arg(path));

  takeFingerprint();

  // Where the lost second directory was to be tells how many pages came before it.
  if (index.end == FileIndex::End::CutOff && first.next >= index.stamp.size) {
    const Page page = index.pages.front();
    const std::uint64_t gap = first.next - page.offset;
    const std::uint64_t bytes = page.bytes(index.format);
    if (gap % bytes < kLargestAlignment && bytes > 16 * kLargestAlignment) {
      extendTo(static_cast<std::int64_t>(std::min<std::uint64_t>(gap / bytes, kMaxFrames)));
    }
  }
}

void OpenedFile::walk(const IndexLimits& limits, bool skipAuxiliary) {
  directories.clear();
  skipped.clear();
  PageInspector inspector(tags, index.isLsm);
  LoopGuard guard;
  Directory directory;
  for (std::uint64_t offset = tags.firstDirectory(); offset != 0; offset = directory.next) {
    throwIfCancelled(limits.stop);
    if (index.pages.size() >= limits.pagesPerFile) {
      index.end = FileIndex::End::LimitReached;
    } else if (guard.repeats(offset, directories) || !tags.read(offset, directory)) {
      index.end = FileIndex::End::CutOff;
    } else if (skipAuxiliary && inspector.isAuxiliary(directory)) {
      skipped.push_back(static_cast<int>(directories.size()));
    } else {
      add(inspector, directory);
    }
    if (index.end != FileIndex::End::LastPage) return;
    directories.push_back(offset);
    checkPageCount(index.path, static_cast<double>(directories.size()));
  }
}

void OpenedFile::add(PageInspector& inspector, const Directory& directory) {
  const auto stopBecause = [&](const QString& reason) {
    index.end = FileIndex::End::Mismatch;
    index.mismatch =
        Text::tr("Reading stops before page %1 of %2. %3").arg(QString::number(directories.size() + 1), name(), reason);
  };
  try {
    const PixelFormat format = inspector.format(directory);
    if (index.pages.empty()) {
      index.format = format;
      first = directory;
    }
    if (format != index.format) {
      stopBecause(describeMismatch(format, index.format));
    } else if (const std::optional<Page> page = inspector.locate(directory, format)) {
      index.pages.push_back(*page);
    } else {
      index.end = FileIndex::End::CutOff;
    }
  } catch (const Error& error) {
    if (index.pages.empty()) throw;
    stopBecause(error.message());
  }
}

void OpenedFile::extendTo(std::int64_t count) {
  checkPageCount(index.path, static_cast<double>(count));
  const Page start = index.pages.front();
  const bool lacksDirectories = index.end == FileIndex::End::CutOff || (index.pages.size() == 1 && first.next == 0);
  if (!lacksDirectories || start.storage == Page::Storage::Encoded) return;
  const std::uint64_t bytes = start.bytes(index.format);
  if (index.pages.back().offset != start.offset + (index.pages.size() - 1) * bytes) return;

  // A description can outlive the pages it counted, so never take for pixels what is known to be something else.
  std::uint64_t end = index.stamp.size;
  const auto stopAt = [&](std::uint64_t offset) {
    if (offset > start.offset) end = std::min(end, offset);
  };
  stopAt(first.offset);
  stopAt(first.next);
  for (const Entry& entry : first.entries) stopAt(entry.offset);

  const auto available = std::min(count, static_cast<std::int64_t>((end - start.offset) / bytes));
  for (std::int64_t page = std::ssize(index.pages); page < available; ++page) {
    index.pages.push_back(Page{start.offset + page * bytes, Page::Storage{start.storage}});
  }
  takeFingerprint();
}

/// Only pixels are sampled, since a recording program updates links and counts as it goes.
void OpenedFile::takeFingerprint() {
  const std::size_t pages = index.pages.size();
  const std::size_t count = std::min(Fingerprint::kMostSamples, 2 * pages);
  std::vector<Extent> samples;
  for (std::size_t i = 0; i < count; ++i) {
    const Page page = index.pages[i * (pages - 1) / (count - 1)];
    // Steps of the golden ratio spread the samples over the picture, starting in its middle.
    const double fraction = std::fmod(0.5 + 0.618 * static_cast<double>(i), 1);
    Extent pixels{page.offset, page.bytes(index.format)};
    if (page.storage == Page::Storage::Encoded) {
      PageInspector inspector(tags, index.isLsm);
      Directory directory;
      const bool isSimple = !index.hasWrappedOffsets && tags.read(page.offset, directory);
      if (!isSimple || !inspector.locate(directory, index.format)) continue;
      pixels = inspector.block(fraction);
    }
    const std::uint64_t bytes = std::min(pixels.bytes, Fingerprint::kSampleBytes);
    samples.push_back(
        {pixels.offset + static_cast<std::uint64_t>(fraction * static_cast<double>(pixels.bytes - bytes)), bytes});
  }
  index.fingerprint = Fingerprint(tags.file(), std::move(samples));
}

int pageOfDirectory(const std::vector<int>& skipped, int number) {
  return number - static_cast<int>(std::lower_bound(skipped.begin(), skipped.end(), number) - skipped.begin());
}

std::unique_ptr<OpenedFile> openSibling(const QString& path, const PixelFormat& format, const IndexLimits& limits,
                                        QString& problem) {
  try {
    auto file = std::make_unique<OpenedFile>(path, limits);
    if (file->index.format == format) return file;
    problem = describeMismatch(file->index.format, format);
  } catch (const Error& error) {
    throwIfCancelled(limits.stop);
    problem = error.message();
  }
  return nullptr;
}

QString describeMismatch(const PixelFormat& found, const PixelFormat& expected) {
  return Text::tr("Its size or type is different: %1, not %2.").arg(found.text(), expected.text());
}

void checkPageCount(const QString& path, double count) {
  if (count <= kMaxFrames) return;
  throw Error(Text::tr("Cannot read %1: it claims %2 pages, and the limit is %3.")
                  .arg(path, QString::number(count, 'g', 15), QString::number(kMaxFrames)));
}

}  // namespace framepeak::tiff
