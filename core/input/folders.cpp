#include "core/input/folders.h"

#include <QDir>

#include <algorithm>
#include <filesystem>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/input/reader.h"

namespace framepeak {

FolderContents contentsOf(const QString& folder) {
  namespace fs = std::filesystem;
  FolderContents contents;
  const QString prefix = folder.endsWith('/') ? folder : folder + '/';
  std::error_code error;
  for (fs::directory_iterator entry(QDir(folder).filesystemPath(), error), end; entry != end; entry.increment(error)) {
#ifdef _WIN32
    const QString name = QString::fromStdWString(entry->path().filename().native());
#else
    const QString name = QString::fromStdString(entry->path().filename().native());
#endif
    if (entry->is_regular_file(error)) contents.files << prefix + name;
    if (entry->is_directory(error)) contents.folders << prefix + name;
  }
  contents.files.sort();
  contents.folders.sort();
  return contents;
}

bool looksLikeMovie(const QString& path) {
  const QString name = nameOf(path).toLower();
  const bool isThumbnail = name.contains(u"_thumb_") || (name.contains(u"_thumb") && name.count('-') >= 4);
  const bool isPreview = name.startsWith(u"chan") && name.mid(5).startsWith(u"_preview.");
  return movieEndings().contains(name.mid(name.lastIndexOf('.') + 1)) && !name.startsWith('.') && !isThumbnail &&
         !isPreview;
}

QStringList movieFilesIn(const QString& folder, int depth) {
  FolderContents contents = contentsOf(folder);
  if (depth == 0) {
    contents.files.removeIf([](const QString& path) { return !looksLikeMovie(path); });
    return contents.files;
  }
  QStringList paths;
  for (const QString& subfolder : contents.folders) paths << movieFilesIn(subfolder, depth - 1);
  return paths;
}

void refuseUndecodableName(const QString& path) {
  if (!path.contains(QChar::ReplacementCharacter) || QFileInfo::exists(path)) return;
  throw Error(Text::tr("Cannot open %1: its name is not valid UTF-8, so rename it.").arg(path));
}

QString asLocalPath(const QString& path) {
  return path.startsWith(':') ? "./" + path : path;
}

QString absolutePathOf(const QString& path) {
  return QDir::cleanPath(QFileInfo(asLocalPath(path)).absoluteFilePath());
}

QString nameOf(const QString& path) {
  return path.mid(path.lastIndexOf('/') + 1);
}

QString folderOf(const QString& path) {
  return path.left(path.lastIndexOf('/') + 1);
}

QString withoutEnding(const QString& path) {
  const qsizetype dot = path.lastIndexOf('.');
  if (dot <= path.lastIndexOf('/') + 1) return path;
  const QString stem = path.left(dot);
  return stem.endsWith(u".ome", Qt::CaseInsensitive) ? stem.chopped(4) : stem;
}

QString sortKeyOf(const QString& text) {
  constexpr qsizetype kDigits = 20;
  QString key;
  QString number;
  for (const QChar character : text.toCaseFolded() + QChar(0)) {
    if (character >= u'0' && character <= u'9') {
      number += character;
      continue;
    }
    if (!number.isEmpty()) key += std::exchange(number, {}).rightJustified(kDigits, '0');
    key += character;
  }
  return key;
}

void sortNaturally(QStringList& paths) {
  std::vector<std::pair<QString, QString>> keyed;
  keyed.reserve(paths.size());
  for (const QString& path : paths) keyed.emplace_back(sortKeyOf(path), path);
  std::sort(keyed.begin(), keyed.end());
  std::ranges::transform(keyed, paths.begin(), [](const auto& pair) { return pair.second; });
}

}  // namespace framepeak
