#include "core/output/writers/output_set.h"

#include <QFileInfo>

#include <algorithm>
#include <filesystem>

namespace framepeak {
namespace {

std::filesystem::path standardPath(const QString& path) {
  return path.toStdU16String();
}

/// One spelling for all the ways to name a file that need not exist yet.
QString placeOf(QFileInfo file) {
  constexpr int kMostLinks = 40;
  for (int links = 0; file.isSymbolicLink() && links < kMostLinks; ++links) file.setFile(file.symLinkTarget());
  QString place = QFileInfo(file.path()).canonicalFilePath() + '/' + file.fileName();
#ifdef Q_OS_WIN
  return place.toCaseFolded();
#else
  return place;
#endif
}

}  // namespace

NumberedOutput::NumberedOutput(QString path, FrameRange frames)
    : path_(std::move(path)), frames_(frames), waiting_(QFileInfo(path_).dir().absoluteFilePath(".framepeak-XXXXXX")) {
  if (!waiting_.isValid()) throw writeError(path_, waiting_.errorString());
}

QString NumberedOutput::pathOf(const QString& path, int frame) {
  return QString(path).insert(path.lastIndexOf('.'), '_' + QString::number(frame + 1).rightJustified(4, '0'));
}

void NumberedOutput::write(int frame, QByteArrayView bytes) const {
  QFile file(waitingPath(frame));
  if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
    throw writeError(pathOf(path_, frame), file.errorString());
  }
  writeAll(file, bytes, pathOf(path_, frame));
}

void NumberedOutput::commit() const {
  for (int frame = frames_.first; frame < frames_.end(); ++frame) {
    std::error_code failure;
    // Unlike QFile::rename, this replaces an earlier file in one step.
    std::filesystem::rename(standardPath(waitingPath(frame)), standardPath(pathOf(path_, frame)), failure);
    if (failure) throw writeError(pathOf(path_, frame), QString::fromLocal8Bit(failure.message().c_str()));
  }
}

OutputFile& OutputSet::add(const QString& path) {
  reserve(path);
  return files_.emplace_back(path);
}

NumberedOutput& OutputSet::addSeries(const QString& path, FrameRange frames) {
  for (int frame = frames.first; frame < frames.end(); ++frame) reserve(NumberedOutput::pathOf(path, frame));
  return series_.emplace_back(path, frames);
}

void OutputSet::reserve(const QString& path) {
  const auto misuse = [&](const QString& message) {
    return Error(message.arg(QDir::toNativeSeparators(path)), Error::Kind::Usage);
  };
  QString place = kStandardOutput;
  if (!isStandardOutput(path)) {
    const QFileInfo file(path);
    if (file.isDir()) throw writeError(path, Text::tr("it is a folder"));
    if (!QFileInfo(file.path()).isDir()) throw writeError(path, Text::tr("its folder does not exist"));
    if (isInput(file)) throw misuse(Text::tr("\"%1\" is an input, so it cannot be an output; choose another name."));
    if (file.exists() && !file.isWritable()) throw writeError(path, Text::tr("it is read-only"));
    place = placeOf(file);
  }
  if (taken_.contains(place)) throw misuse(Text::tr("Two outputs would go to \"%1\"; give each its own name."));
  taken_.insert(place);
}

bool OutputSet::isInput(const QFileInfo& file) {
  if (!file.isFile()) return false;
  if (inputsBySize_.isEmpty()) {
    for (const QString& input : inputs_) inputsBySize_.insert(QFileInfo(input).size(), input);
  }
  const auto suspects = std::as_const(inputsBySize_).equal_range(file.size());
  return std::any_of(suspects.first, suspects.second, [&](const QString& input) {
    std::error_code vanished;
    return std::filesystem::equivalent(standardPath(input), standardPath(file.filePath()), vanished);
  });
}

void OutputSet::commit() {
  for (const NumberedOutput& series : series_) series.commit();
  for (OutputFile& file : files_) file.commit();
}

}  // namespace framepeak
