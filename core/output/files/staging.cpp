#include "core/output/files/staging.h"

#include <QFileInfo>
#include <QSet>

#include <filesystem>
#include <mutex>

#include "core/output/files/output_file.h"

namespace framepeak {
namespace {

/// Held during a renaming, and whenever `openFolders` is used.
std::recursive_mutex stagingMutex;
QSet<QString> openFolders;

}  // namespace

StagingFolder::StagingFolder(const QString& output)
    : folder_(QFileInfo(output).dir().absoluteFilePath(".framepeak-XXXXXX")), path_(folder_.path()) {
  if (!folder_.isValid()) throw writeError(output, folder_.errorString());
  const std::scoped_lock lock(stagingMutex);
  openFolders << path_;
}

StagingFolder::~StagingFolder() {
  if (folder_.autoRemove()) folder_.remove();
  const std::scoped_lock lock(stagingMutex);
  openFolders.remove(path_);
}

Renaming::Renaming() {
  stagingMutex.lock();
}

Renaming::~Renaming() {
  for (const Step& step : steps_) {
    if (step.aside.isEmpty()) {
      QFile::remove(step.path);
    } else if (errorFrom([&] { moveFile(step.aside, step.path, step.path); })) {
      folders_.find(QFileInfo(step.path).path())->second.keep();
    }
  }
  folders_.clear();
  stagingMutex.unlock();
}

void Renaming::replace(const QString& path, const std::function<void()>& put) {
  const QFileInfo earlier(path);
  if (!earlier.isFile()) {
    put();
    steps_.push_back({path, {}});
    return;
  }
  const QString aside = folders_.try_emplace(earlier.path(), path).first->second.filePath(std::ssize(steps_));
  moveFile(path, aside, path);
  steps_.push_back({path, aside});
  put();
}

void moveFile(const QString& from, const QString& to, const QString& shownPath) {
  std::error_code failure;
  std::filesystem::rename(QFile(from).filesystemFileName(), QFile(to).filesystemFileName(), failure);
  if (failure) throw writeError(shownPath, QString::fromLocal8Bit(failure.message().c_str()));
}

void discardUnfinishedOutputs() {
  stagingMutex.lock();
  for (const QString& folder : std::as_const(openFolders)) QDir(folder).removeRecursively();
}

}  // namespace framepeak
