#include "core/input/tiff/dialects/ome_files.h"

#include <tiff.h>

#include <QDir>

namespace framepeak::tiff {

QByteArray omeTextOf(TagReader& tags, std::uint64_t limit) {
  Directory first;
  return tags.read(tags.firstDirectory(), first) ? tags.text(first, TIFFTAG_IMAGEDESCRIPTION, limit) : QByteArray();
}

QByteArray omeTextOf(const QString& path, std::uint64_t limit) {
  QByteArray text;
  if (!QFileInfo(path).isFile()) return text;
  std::ignore = errorFrom([&] {
    if (path.endsWith(".ome", Qt::CaseInsensitive) || path.endsWith(".xml", Qt::CaseInsensitive)) {
      QFile companion(path);
      if (companion.open(QIODevice::ReadOnly)) text = companion.read(std::min<qint64>(companion.size(), limit));
    } else {
      TagReader tags(path);
      text = omeTextOf(tags, limit);
    }
  });
  return text;
}

QString omeUuidOf(const QString& path) {
  return parseOmeXml(omeTextOf(path, kOmeRootBytes)).value_or(OmeXml{}).uuid;
}

QString besideFile(const QString& path, const QString& name) {
  return QDir::cleanPath(QFileInfo(path).dir().absoluteFilePath(asLocalPath(name)));
}

OmeFiles::OmeFiles(OpenedFile& opened, const QString& openedUuid, const IndexLimits& limits, FileSet& set)
    : openedPath_(opened.index.path), openedUuid_(openedUuid), limits_(limits), set_(set) {
  add(opened);
}

int OmeFiles::fileOf(const OmeTiffData& data) {
  if (data.uuid.isEmpty() ? data.fileName.isEmpty() : data.uuid == openedUuid_) return 0;
  const QString key = data.uuid + '/' + data.fileName;
  if (!byKey_.contains(key)) byKey_[key] = open(data);
  return byKey_[key];
}

bool OmeFiles::isThumbnail(const OmeTiffData& data) {
  const int member = fileOf(data);
  return member >= 0 && std::binary_search(skipped_[member].begin(), skipped_[member].end(), data.directory);
}

int OmeFiles::add(OpenedFile& file) {
  skipped_.push_back(file.skipped);
  byPath_[file.index.path] = static_cast<int>(set_.files.size());
  set_.files.push_back(std::move(file.index));
  return static_cast<int>(set_.files.size()) - 1;
}

int OmeFiles::open(const OmeTiffData& data) {
  if (set_.files.size() >= limits_.files) return -1;
  const QString path = find(data);
  if (byPath_.contains(path)) return byPath_[path];
  QString problem = Text::tr("It is missing, or another file has taken its name.");
  if (!path.isEmpty()) {
    if (auto file = openSibling(path, set_.files.front().format, limits_, problem)) return add(*file);
  }
  set_.info.notes << Text::tr("The planes in %1 are left out. %2").arg(data.fileName, problem);
  return -1;
}

QString OmeFiles::find(const OmeTiffData& data) {
  QString named = besideFile(openedPath_, data.fileName);
  if (QFileInfo(named).isFile()) {
    const QString uuid = omeUuidOf(named);
    if (uuid == data.uuid || uuid.isEmpty() || data.uuid.isEmpty()) return named;
  }
  if (byUuid_.isEmpty() && limits_.files == SIZE_MAX) {
    for (const QString& path : movieFilesIn(folderOf(openedPath_))) {
      throwIfCancelled(limits_.stop);
      byUuid_[omeUuidOf(path)] = path;
    }
    byUuid_[""] = "";
  }
  return byUuid_.value(data.uuid);
}

}  // namespace framepeak::tiff
