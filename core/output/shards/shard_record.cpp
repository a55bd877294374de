#include "core/output/shards/shard_record.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>

#include "core/base/error.h"

namespace framepeak {
namespace {

/// With links resolved, so that ".." in a relative path leads where it did when the path was stored.
QDir folderOf(const QString& part) {
  return {QFileInfo(QFileInfo(part).path()).canonicalFilePath()};
}

QJsonObject readRecord(const QString& part) {
  if (!QFileInfo::exists(part)) throw Error(Text::tr("The part \"%1\" does not exist.").arg(part));
  QFile file(part + ShardRecord::kEnding);
  if (!file.exists()) {
    throw Error(Text::tr("\"%1\" is no finished part of a run with --shard: its record \"%2\" is missing.")
                    .arg(part, file.fileName()));
  }
  if (!file.open(QIODevice::ReadOnly)) {
    throw Error(Text::tr("Cannot read \"%1\": %2.").arg(file.fileName(), file.errorString()));
  }
  return QJsonDocument::fromJson(file.readAll()).object();
}

}  // namespace

ShardFile ShardFile::describe(const QString& path) {
  QFile file(path);
  QCryptographicHash hash(QCryptographicHash::Md5);
  if (!file.open(QIODevice::ReadOnly) || !hash.addData(&file)) {
    throw Error(Text::tr("Cannot read \"%1\": %2.").arg(path, file.errorString()));
  }
  return {path, file.size(), hash.result().toHex()};
}

void ShardRecord::save() const {
  QJsonObject fileList;
  for (auto file = files.begin(); file != files.end(); ++file) {
    const QString place = folderOf(file->path).filePath(QFileInfo(file->path).fileName());
    QJsonObject entry{{"bytes", file->bytes}, {"md5", QString::fromLatin1(file->md5)}};
    // The part has no stored name, so it can be renamed together with its record.
    if (file->path != part) entry["path"] = folderOf(part).relativeFilePath(place);
    fileList[file.key()] = entry;
  }
  const QJsonObject json{
      {"shard_version", kVersion},   {"shard", shard.number}, {"shards", shard.count}, {"run", run},
      {"movie_digest", movieDigest}, {"zoom", zoom},          {"frames", frames},      {"maxima", maxima},
      {"files", fileList},
  };
  saveBytes(part + kEnding, QJsonDocument(json).toJson(), {}, Replace::Anything);  // Its name was checked at the start.
}

ShardRecord ShardRecord::load(const QString& part) {
  const QJsonObject json = readRecord(part);
  if (json["shard_version"].toInt() > kVersion) {
    throw Error(Text::tr("\"%1\" was made by a newer Framepeak; merge it with that version.").arg(part));
  }
  ShardRecord record{.part = part,
                     .shard = {json["shard"].toInt(), json["shards"].toInt()},
                     .run = json["run"].toObject(),
                     .movieDigest = json["movie_digest"].toString(),
                     .zoom = json["zoom"].toInt(),
                     .frames = json["frames"].toInt(-1),
                     .maxima = json["maxima"].toInteger(-1)};
  const QJsonObject fileList = json["files"].toObject();
  for (const QString& name : fileList.keys()) {
    const QJsonValue entry = fileList[name];
    const QString path = entry["path"].isString() ? folderOf(part).filePath(entry["path"].toString()) : part;
    record.files[name] = {path, entry["bytes"].toInteger(), entry["md5"].toString().toLatin1()};
  }

  const bool isWhole = json["shard_version"].toInt() == kVersion && record.shard.number >= 1 &&
                       record.shard.number <= record.shard.count && !record.run.isEmpty() &&
                       !record.movieDigest.isEmpty() && record.zoom >= 1 && record.frames >= 0 && record.maxima >= 0 &&
                       record.pixelSizeNm().value_or(1) > 0 && !record.files.isEmpty();
  if (!isWhole) throw Error(Text::tr("The record \"%1\" is damaged; run that shard again.").arg(part + kEnding));
  return record;
}

std::optional<double> ShardRecord::number(const char* keyOfRun) const {
  const QJsonValue value = run[keyOfRun];
  return value.isDouble() ? std::optional(value.toDouble()) : std::nullopt;
}

QJsonObject ShardRecord::job() const {
  QJsonObject job = run["settings"].toObject();
  for (const char* key : {"version", "channel", "position", "slice", "interleave", "pattern", "gain", "keep"})
    job[key] = run[key];
  job["frames"] = run["frame_range"];
  job["frame-interval"] = run["frame_interval_s"];
  job["zoom"] = zoom;
  job["pixel-size"] = run["pixel_size_nm"];
  return job;
}

}  // namespace framepeak
