#include "ui/lab/kernel_draft.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

#include "core/output/files/output_set.h"

namespace framepeak {
namespace {

constexpr int kDraftVersion = 1;

std::optional<KernelDraft> readDraft(const QString& path) {
  QFile file(path);
  const QJsonObject json =
      file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
  if (json["draft_version"] != kDraftVersion) return std::nullopt;
  return KernelDraft{
      {json["name"].toString(), json["text"].toString()}, json["path"].toString(), json["disk_text"].toString()};
}

}  // namespace

DraftStore::DraftStore() {
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/framepeak/drafts");
  folder.mkpath(".");
  for (const QFileInfo& file : folder.entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
    if (take(file.filePath())) found_ = readDraft(path_);
    if (found_) return;
  }
  take(folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json"));
}

bool DraftStore::take(const QString& path) {
  path_ = path;
  lock_ = std::make_unique<QLockFile>(path + ".lock");
  lock_->setStaleLockTime(0);  // A lock then lasts exactly as long as its process.
  return lock_->tryLock();
}

void DraftStore::keep(const KernelDraft& draft) const {
  const QJsonObject json{{"draft_version", kDraftVersion},
                         {"name", draft.kernel.name},
                         {"text", draft.kernel.text},
                         {"path", draft.path},
                         {"disk_text", draft.diskText}};
  saveBytes(path_, QJsonDocument(json).toJson(), {}, Replace::Anything);
}

void DraftStore::forget() const {
  QFile::remove(path_);
}

}  // namespace framepeak
