#include "core/output/files/output_file.h"

#include <fcntl.h>

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

#include <cstdio>

namespace framepeak {

bool isStandardOutput(const QString& path) {
  // Under its other name it may lead to a file that the shell has opened, which must not be swapped.
  return path == kStandardOutput || path == "/dev/stdout";
}

Error writeError(const QString& path, const QString& cause) {
  const QString reason = cause.endsWith('.') ? cause.chopped(1) : cause;
  if (isStandardOutput(path)) return Error(Text::tr("Cannot write to standard output: %1.").arg(reason));
  return Error(Text::tr("Cannot write \"%1\": %2.").arg(QDir::toNativeSeparators(path), reason));
}

void writeAll(QFileDevice& device, QByteArrayView bytes, const QString& path) {
  // A disk that fills up first takes part of the bytes, and gives its reason at the next try.
  while (!bytes.empty()) {
    const qint64 written = device.write(bytes.data(), bytes.size());
    if (written <= 0) throw writeError(path, device.errorString());
    bytes = bytes.sliced(written);
  }
}

void startWritingBack([[maybe_unused]] QFileDevice& file) {
#ifdef Q_OS_LINUX
  sync_file_range(file.handle(), 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

bool OutputFile::isStream(const QString& path) {
  const QFileInfo file(path);
  return isStandardOutput(path) || (file.exists() && !file.isFile() && !file.isDir());
}

OutputFile::OutputFile(QString path) : path_(std::move(path)) {
  // Unbuffered, since QSaveFile commits even if its last flush fails.
  constexpr auto kMode = QIODevice::WriteOnly | QIODevice::Unbuffered;
  if (isStandardOutput(path_)) {
    auto output = std::make_unique<QFile>();
    if (!output->open(fileno(stdout), kMode)) throw writeError(path_, output->errorString());
    device_ = std::move(output);
    return;
  }
  if (isStream(path_)) {
    device_ = std::make_unique<QFile>(path_);
  } else {
    device_ = std::make_unique<QSaveFile>(path_);
  }
  if (!device_->open(kMode)) throw writeError(path_, device_->errorString());
}

OutputFile::~OutputFile() = default;

void OutputFile::commit() {
  auto* const file = qobject_cast<QSaveFile*>(device_.get());
  if (file && !file->commit()) throw writeError(path_, file->errorString());
}

}  // namespace framepeak
