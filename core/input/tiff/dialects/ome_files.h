#pragma once

#include <QHash>

#include "core/input/tiff/dialects/ome_xml.h"
#include "core/input/tiff/part.h"

namespace framepeak::tiff {

/// The start of the XML that is sure to hold the root element.
inline constexpr std::uint64_t kOmeRootBytes = 4096;

/// The start of where OME keeps its XML: the description of the very first directory, even if that is a thumbnail.
[[nodiscard]] QByteArray omeTextOf(TagReader& tags, std::uint64_t limit);
/// The same for a TIFF or a companion file; empty if that cannot be read.
[[nodiscard]] QByteArray omeTextOf(const QString& path, std::uint64_t limit);
[[nodiscard]] QString omeUuidOf(const QString& path);

/// The path of `name` in the folder of the file at `path`.
[[nodiscard]] QString besideFile(const QString& path, const QString& name);

/// Finds and opens the files that the XML names. They get renamed and copied, so a UUID counts for more than a name.
class OmeFiles {
 public:
  /// Moves the stack of `opened`, and later that of each other file, into `part`.
  OmeFiles(StackFile& opened, const QString& openedUuid, const Effort& effort, Part& part);

  /// The index in the part's stacks, or -1, with a note, for a file that cannot be used.
  [[nodiscard]] int stackOf(const OmeTiffData& data);
  [[nodiscard]] int pageOf(int stack, int directory) const { return pageOfDirectory(skipped_[stack], directory); }
  [[nodiscard]] bool isThumbnail(const OmeTiffData& data);

 private:
  int add(StackFile& file);
  int open(const OmeTiffData& data);
  QString find(const OmeTiffData& data);

  QString openedPath_;
  QString openedUuid_;
  const Effort& effort_;
  Part& part_;
  QHash<QString, int> byKey_;
  QHash<QString, int> byPath_;
  QHash<QString, QString> byUuid_;
  std::vector<std::vector<int>> skipped_;
};

}  // namespace framepeak::tiff
