#include "core/input/tiff/stack.h"

#include <algorithm>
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

QString Stack::note() const {
  if (end != End::CutOff) return mismatch;
  return Text::tr("%1 is cut off or damaged after page %2; every whole page is read.")
      .arg(nameOf(path), QString::number(pages.size()));
}

void Stack::requireUnchanged(const File& file) const {
  const FileStamp now = file.currentStamp();
  if (now == stamp) return;
  if (now.hasName != stamp.hasName) throw Error(Text::tr("%1 was deleted or replaced while it was open.").arg(path));
  if (now.size > stamp.size && TagReader(path).numberAt(pages.front().offset, sizeof firstBytes) == firstBytes) return;
  throw Error(Text::tr("%1 has shrunk or changed since it was opened; open it again.").arg(path));
}

StackFile::StackFile(const QString& path, const Effort& effort)
    : tags(path), stack{path, tags.file().stamp(), tags.isBigEndian()} {
  walk(effort, true);
  // An overview that was saved on its own keeps its mark.
  if (stack.pages.empty() && stack.end == Stack::End::LastPage) walk(effort, false);
  if (stack.pages.empty()) throw Error(Text::tr("%1 is cut off or damaged: it holds no whole picture.").arg(path));

  const Page page = stack.pages.front();
  stack.firstBytes = tags.numberAt(page.offset, sizeof stack.firstBytes);

  // Where the lost second directory was to be tells how many pages came before it.
  if (stack.end == Stack::End::CutOff && first.next >= stack.stamp.size) {
    const std::uint64_t gap = first.next - page.offset;
    const std::uint64_t bytes = page.bytes(stack.format);
    if (gap % bytes < kLargestAlignment && bytes > 16 * kLargestAlignment) {
      extendTo(static_cast<std::int64_t>(std::min<std::uint64_t>(gap / bytes, kMaxFrames)));
    }
  }
}

void StackFile::walk(const Effort& effort, bool skipAuxiliary) {
  directories.clear();
  skipped.clear();
  PageInspector inspector(tags);
  LoopGuard guard;
  Directory directory;
  for (std::uint64_t offset = tags.firstDirectory(); offset != 0; offset = directory.next) {
    throwIfCancelled(effort.stop);
    if (stack.pages.size() >= effort.pagesPerFile) {
      stack.end = Stack::End::EffortSpent;
    } else if (guard.repeats(offset, directories) || !tags.read(offset, directory)) {
      stack.end = Stack::End::CutOff;
    } else if (skipAuxiliary && inspector.isAuxiliary(directory)) {
      skipped.push_back(static_cast<int>(directories.size()));
    } else {
      add(inspector, directory);
    }
    if (stack.end != Stack::End::LastPage) return;
    directories.push_back(offset);
    checkPageCount(stack.path, static_cast<double>(directories.size()));
  }
}

void StackFile::add(PageInspector& inspector, const Directory& directory) {
  const auto stopBecause = [&](const QString& reason) {
    stack.end = Stack::End::Mismatch;
    stack.mismatch =
        Text::tr("Reading stops before page %1 of %2. %3").arg(QString::number(directories.size() + 1), name(), reason);
  };
  try {
    const PixelFormat format = inspector.format(directory);
    if (stack.pages.empty()) {
      stack.format = format;
      first = directory;
    }
    if (format != stack.format) {
      stopBecause(describeMismatch(format, stack.format));
    } else if (const std::optional<Page> page = inspector.locate(directory, format)) {
      stack.pages.push_back(*page);
    } else {
      stack.end = Stack::End::CutOff;
    }
  } catch (const Error& error) {
    if (stack.pages.empty()) throw;
    stopBecause(error.message());
  }
}

void StackFile::extendTo(std::int64_t count) {
  checkPageCount(stack.path, static_cast<double>(count));
  const Page start = stack.pages.front();
  const bool lacksDirectories = stack.end == Stack::End::CutOff || (stack.pages.size() == 1 && first.next == 0);
  if (!lacksDirectories || start.storage == Page::Storage::Encoded) return;
  const std::uint64_t bytes = start.bytes(stack.format);
  if (stack.pages.back().offset != start.offset + (stack.pages.size() - 1) * bytes) return;

  // A description can outlive the pages it counted, so never take for pixels what is known to be something else.
  std::uint64_t end = stack.stamp.size;
  const auto stopAt = [&](std::uint64_t offset) {
    if (offset > start.offset) end = std::min(end, offset);
  };
  stopAt(first.offset);
  stopAt(first.next);
  for (const Entry& entry : first.entries) stopAt(entry.offset);

  const auto available = std::min(count, static_cast<std::int64_t>((end - start.offset) / bytes));
  for (std::int64_t index = std::ssize(stack.pages); index < available; ++index) {
    stack.pages.push_back(Page{start.offset + index * bytes, Page::Storage{start.storage}});
  }
}

int pageOfDirectory(const std::vector<int>& skipped, int number) {
  return number - static_cast<int>(std::lower_bound(skipped.begin(), skipped.end(), number) - skipped.begin());
}

std::unique_ptr<StackFile> openSibling(const QString& path, const PixelFormat& format, const Effort& effort,
                                       QString& problem) {
  try {
    auto file = std::make_unique<StackFile>(path, effort);
    if (file->stack.format == format) return file;
    problem = describeMismatch(file->stack.format, format);
  } catch (const Error& error) {
    throwIfCancelled(effort.stop);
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
