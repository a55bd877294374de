#include "ui/lab/kernel_draft.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

#include "core/diagnostics/race_files.h"
#include "core/output/files/output_set.h"

namespace framepeak {
namespace {

constexpr int kDraftVersion = 2;

QJsonArray rowsToJson(const RaceRows& rows) {
  QJsonArray all;
  for (const RaceRow& row : rows) {
    QJsonObject json = toJson(row);
    if (const auto& kernel = row.contestant.kernel)
      json["kernel"] = QJsonObject{{"name", kernel->name}, {"text", kernel->text}};
    all << json;
  }
  return all;
}

RaceRows rowsFromJson(const QJsonArray& all) {
  RaceRows rows;
  for (const QJsonValue json : all) {
    // A damaged row must not cost the kernel.
    if (errorFrom([&] { rows.push_back(raceRowFrom(json.toObject())); })) continue;
    if (const QJsonValue kernel = json["kernel"]; kernel.isObject()) {
      rows.back().contestant.kernel = KernelFile{kernel["name"].toString(), kernel["text"].toString()};
    }
  }
  return rows;
}

std::optional<KernelDraft> readDraft(const QString& path) {
  QFile file(path);
  const QJsonObject json =
      file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
  if (const int version = json["draft_version"].toInt(); version < 1 || version > kDraftVersion) return std::nullopt;
  return KernelDraft{{json["name"].toString(), json["text"].toString()},
                     json["path"].toString(),
                     json["disk_text"].toString(),
                     json["is_modified"].toBool(true),
                     {rowsFromJson(json["rows"].toArray()), json["tries"].toInt()}};
}

}  // namespace

DraftStore::DraftStore() {
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/framepeak/drafts");
  folder.mkpath(".");
  for (const bool isModified : {true, false}) {
    for (const QFileInfo& file : folder.entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
      found_ = take(file.filePath()) ? readDraft(path_) : std::nullopt;
      if (found_ && found_->isModified == isModified) return;
    }
  }
  found_.reset();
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
                         {"disk_text", draft.diskText},
                         {"is_modified", draft.isModified},
                         {"rows", rowsToJson(draft.results.rows)},
                         {"tries", draft.results.tries}};
  saveBytes(path_, QJsonDocument(json).toJson(QJsonDocument::Compact), {}, Replace::Anything);
}

void DraftStore::forget() const {
  QFile::remove(path_);
}

}  // namespace framepeak
