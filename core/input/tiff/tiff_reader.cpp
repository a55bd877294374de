#include <tiff.h>

#include "core/input/tiff/dialects/dialects.h"
#include "core/input/tiff/input_index.h"

namespace framepeak::tiff {
namespace {

constexpr std::size_t kStartPages = 256;
constexpr std::size_t kStartFiles = 16;
/// Enough to see whether a file of a few channels goes on to a second time point.
constexpr std::size_t kPagesInGlance = kMostRealChannels + 1;

Glance::Content contentOf(const FileSet& set) {
  using enum Glance::Content;
  if (set.continuesEarlierFile) return RestOfMovie;
  if (set.files.size() > 1) return Movie;
  const FileIndex& first = set.files.front();
  if (first.end == FileIndex::End::CutOff) return first.pages.size() == 1 ? Damaged : Movie;
  const bool holdsChannels = set.sizes.soleAxis() == Axis::Channel && set.sizes[Axis::Channel] <= kMostRealChannels;
  return first.pages.size() == 1 || holdsChannels ? OneTimePoint : Movie;
}

class TiffReader final : public Reader {
  [[nodiscard]] bool takes(const QString& /*input*/) const override { return true; }
  [[nodiscard]] QStringList endings() const override { return {"tif", "tiff", "stk", "lsm", "btf", "tf2", "tf8"}; }

  [[nodiscard]] std::shared_ptr<const Movie> open(const QStringList& inputs, const Selection& selection, bool startOnly,
                                                  const std::stop_token& stop) const override {
    const IndexLimits limits = startOnly ? IndexLimits{kStartPages, kStartFiles} : IndexLimits{.stop = stop};
    return movieOf(indexInputs(inputs, selection.pattern, limits), selection, startOnly);
  }

  [[nodiscard]] Glance glanceAt(const QString& path, const std::stop_token& stop) const override {
    Glance glance;
    std::ignore = errorFrom([&] {
      const FileSet set = openFileSet(path, {.pagesPerFile = kPagesInGlance, .stop = stop});
      glance.content = contentOf(set);
      for (const FileIndex& file : set.files) glance.files << file.path;
    });
    throwIfCancelled(stop);
    return glance;
  }

  [[nodiscard]] bool holdsSeveralPages(const QString& path) const override {
    bool several = false;
    std::ignore = errorFrom([&] { several = openFileSet(path, {2, 1}).files.front().pages.size() > 1; });
    return several;
  }

  [[nodiscard]] QByteArray ownRecordOf(const QString& path) const override {
    QByteArray record;
    std::ignore = errorFrom([&] {
      TagReader tags(path);
      Directory first;
      if (!tags.read(tags.firstDirectory(), first)) return;
      if (!tags.text(first, TIFFTAG_SOFTWARE, 16).startsWith("Framepeak")) return;
      record = keysAndValues(tags.text(first, TIFFTAG_IMAGEDESCRIPTION, kShortTextBytes)).value("framepeak");
    });
    return record;
  }
};

}  // namespace
}  // namespace framepeak::tiff

const framepeak::Reader& framepeak::tiffReader() {
  static const tiff::TiffReader reader;
  return reader;
}
