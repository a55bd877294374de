#include "core/output/files/numbered_output.h"

#include <QDirIterator>
#include <QFileInfo>

#include <algorithm>
#include <filesystem>

#include "core/output/files/output_file.h"

namespace framepeak {
namespace {

/// Threads queue to make files in one folder, and some file systems search a folder from end to end for each.
constexpr int kFilesPerFolder = 64;

}  // namespace

NumberedOutput::NumberedOutput(QString path, FrameRange frames)
    : path_(std::move(path)), frames_(frames), waiting_(path_) {
  for (int folder = 0; folder * kFilesPerFolder < frames_.count; ++folder) {
    std::error_code failure;
    std::filesystem::create_directory(QFile(waiting_.filePath(folder)).filesystemFileName(), failure);
    if (failure) throw writeError(path_, QString::fromLocal8Bit(failure.message().c_str()));
  }
}

QString NumberedOutput::waitingPathOf(int frame) const {
  const int folders = (frames_.count + kFilesPerFolder - 1) / kFilesPerFolder;
  return waiting_.filePath((frame - frames_.first) % folders) + '/' + QString::number(frame);
}

QString NumberedOutput::pathOf(const QString& path, int frame) {
  return QString(path).insert(path.lastIndexOf('.'), '_' + QString::number(frame + 1).rightJustified(4, '0'));
}

std::vector<int> NumberedOutput::framesOnDisk(const QString& path) {
  const QFileInfo series(path);
  std::vector<int> frames;
  for (QDirIterator entries(series.path(), QDir::AllEntries | QDir::Hidden | QDir::System); entries.hasNext();) {
    const QString name = entries.nextFileInfo().fileName();
    const int frame = name.section('_', -1).section('.', 0, 0).toInt() - 1;
    // Some file systems take both cases for one name, so a near miss is listed too, and then looked up.
    if (frame < 0 || name.compare(pathOf(series.fileName(), frame), Qt::CaseInsensitive) != 0) continue;
    if (const QFileInfo file(pathOf(path, frame)); file.exists() || file.isSymbolicLink()) frames.push_back(frame);
  }
  std::ranges::sort(frames);
  return frames;
}

void NumberedOutput::write(int frame, QByteArrayView bytes) const {
  QFile file(waitingPathOf(frame));
  if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
    throw writeError(pathOf(path_, frame), file.errorString());
  }
  writeAll(file, bytes, pathOf(path_, frame));
}

QStringList NumberedOutput::commit(Renaming& renaming, std::optional<FrameRange> shared) const {
  std::vector<int> others = framesOnDisk(path_);
  std::erase_if(others,
                [own = shared.value_or(frames_)](int frame) { return frame >= own.first && frame < own.end(); });
  for (int frame = frames_.first; frame < frames_.end(); ++frame) {
    const QString path = pathOf(path_, frame);
    renaming.replace(path, [&] { moveFile(waitingPathOf(frame), path, path); });
  }
  if (others.empty()) return {};
  // They are not removed, since shards and ranges of frames each add their part to one series.
  const QString name = QFileInfo(path_).fileName();
  return {Text::tr("Pictures from another run still lie beside this series: %1 of them, from \"%2\" to \"%3\".")
              .arg(QString::number(others.size()), pathOf(name, others.front()), pathOf(name, others.back()))};
}

}  // namespace framepeak
