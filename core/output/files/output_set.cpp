#include "core/output/files/output_set.h"

#include <QFileInfo>

#include <algorithm>
#include <filesystem>

namespace framepeak {
namespace {

/// Where `file` leads, whether or not it exists yet: one spelling for all the ways to name it.
QString placeOf(QFileInfo file) {
  constexpr int kMostLinks = 40;
  for (int links = 0; file.isSymbolicLink() && links < kMostLinks; ++links) file.setFile(file.symLinkTarget());
  return QFileInfo(file.path()).canonicalFilePath() + '/' + file.fileName();
}

Error misuse(const QString& message, const QString& path) {
  return Error(message.arg(QDir::toNativeSeparators(path)), Error::Kind::Usage);
}

}  // namespace

OutputFile& OutputSet::add(const QString& path, std::optional<FileKind> kind) {
  reserve(path, kind);
  return files_.emplace_back(path);
}

NumberedOutput& OutputSet::addSeries(const QString& path, FrameRange frames) {
  // One look at the folder is much quicker than one for each frame. The last name is the longest.
  check(NumberedOutput::pathOf(path, frames.end() - 1), kindByEnding(path));
  for (const int frame : NumberedOutput::framesOnDisk(path)) {
    if (frame >= frames.first && frame < frames.end()) check(NumberedOutput::pathOf(path, frame), kindByEnding(path));
  }
  const QString place = placeOf(QFileInfo(QFileInfo(path).path() + "/.")).chopped(1) + QFileInfo(path).fileName();
  for (int frame = frames.first; frame < frames.end(); ++frame) {
    claim(NumberedOutput::pathOf(place, frame), NumberedOutput::pathOf(path, frame));
  }
  return series_.emplace_back(path, frames);
}

void OutputSet::reserve(const QString& path, std::optional<FileKind> kind) {
  if (isStandardOutput(path)) return claim(kStandardOutput, path);
  check(path, kind.value_or(kindByEnding(path)));
  claim(placeOf(QFileInfo(path)), path);
}

void OutputSet::check(const QString& path, FileKind kind) {
  const QFileInfo file(path);
  if (file.isDir()) throw writeError(path, Text::tr("it is a folder"));
  if (!QFileInfo(file.path()).isDir()) throw writeError(path, Text::tr("its folder does not exist"));
  if (std::error_code failure;
      std::filesystem::status(file.filesystemFilePath(), failure).type() == std::filesystem::file_type::none) {
    throw writeError(path, QString::fromLocal8Bit(failure.message().c_str()));  // Such as a name that is too long.
  }
  if (isInput(file))
    throw misuse(Text::tr("\"%1\" is an input, so it cannot be an output; choose another name."), path);
  if (file.exists() && !file.isWritable()) throw writeError(path, Text::tr("it is read-only"));
  if (file.isFile() && replace_ == Replace::OwnOnly) requireReplaceable(path, kind);
}

void OutputSet::claim(const QString& place, const QString& path) {
#ifdef Q_OS_WIN
  const QString key = place.toCaseFolded();
#else
  const QString& key = place;
#endif
  if (taken_.contains(key)) throw misuse(Text::tr("Two outputs would go to \"%1\"; give each its own name."), path);
  taken_.insert(key);
}

bool OutputSet::isInput(const QFileInfo& file) {
  if (!file.isFile()) return false;
  if (inputsBySize_.isEmpty()) {
    for (const QString& input : inputs_) inputsBySize_.insert(QFileInfo(input).size(), input);
  }
  const auto suspects = std::as_const(inputsBySize_).equal_range(file.size());
  return std::any_of(suspects.first, suspects.second, [&](const QString& input) {
    std::error_code vanished;
    return std::filesystem::equivalent(QFileInfo(input).filesystemFilePath(), file.filesystemFilePath(), vanished);
  });
}

QStringList OutputSet::commit() {
  QStringList notes;
  Renaming renaming;
  for (const NumberedOutput& series : series_) notes << series.commit(renaming, shared_);
  for (OutputFile& file : files_) {
    // Nothing can fail after the last file, so it takes its earlier one's place in a single step.
    if (&file == &files_.back() || OutputFile::isStream(file.path())) {
      file.commit();
    } else {
      renaming.replace(placeOf(QFileInfo(file.path())), [&] { file.commit(); });
    }
  }
  renaming.complete();
  return notes;
}

void saveBytes(const QString& path, const QByteArray& bytes, const QStringList& inputFiles, Replace replace) {
  OutputSet files(inputFiles, replace);
  files.add(path).write(bytes);
  files.commit();
}

}  // namespace framepeak
