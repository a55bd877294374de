#pragma once

#include <QHash>

#include "core/input/tiff/dialects/ome_xml.h"
#include "core/input/tiff/file_set.h"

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
  /// Moves the index of `opened`, and later that of each other file, into `set`.
  OmeFiles(OpenedFile& opened, const QString& openedUuid, const IndexLimits& limits, FileSet& set);

  /// The number among the set's files, or -1, with a note, for a file that cannot be used.
  [[nodiscard]] int fileOf(const OmeTiffData& data);
  [[nodiscard]] int pageOf(int member, int directory) const { return pageOfDirectory(skipped_[member], directory); }
  [[nodiscard]] bool isThumbnail(const OmeTiffData& data);

 private:
  int add(OpenedFile& file);
  int open(const OmeTiffData& data);
  QString find(const OmeTiffData& data);

  QString openedPath_;
  QString openedUuid_;
  const IndexLimits& limits_;
  FileSet& set_;
  QHash<QString, int> byKey_;
  QHash<QString, int> byPath_;
  QHash<QString, QString> byUuid_;
  std::vector<std::vector<int>> skipped_;
};

}  // namespace framepeak::tiff
