#include "core/output/batch/batch_record.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

#include "core/output/export_record.h"

namespace framepeak {
namespace {

QString stampOf(const QStringList& paths, QFileDevice::FileTime time) {
  QJsonArray files;
  for (const QString& path : paths) {
    const QFileInfo file(path);
    files << QJsonArray{file.fileName(), file.size(), file.fileTime(time).toMSecsSinceEpoch()};
  }
  return recipeOf({{"files", files}});
}

}  // namespace

BatchRecord BatchRecord::load(const QString& folder) {
  QFile file(folder + '/' + kName);
  if (!file.open(QIODevice::ReadOnly)) return {};
  const QJsonObject json = QJsonDocument::fromJson(file.readAll()).object();
  if (json["batch_version"].toInt() != kVersion) return {};

  BatchRecord record{.recipe = json["recipe"].toString(),
                     .row = {.frames = json["frames"].toInt(),
                             .maxima = json["maxima"].toInteger(),
                             .notes = json["notes"].toVariant().toStringList(),
                             .error = json["error"].toString()}};
  if (json["events"].isDouble()) record.row.events = json["events"].toInteger();
  const QJsonObject entries = json["outputs"].toObject();
  for (const QString& name : entries.keys()) {
    record.outputs[name] = {entries[name]["recipe"].toString(), entries[name]["stamp"].toString()};
  }
  return record;
}

void BatchRecord::save(const QString& folder) const {
  QJsonObject entries;
  for (auto entry = outputs.begin(); entry != outputs.end(); ++entry) {
    entries[entry.key()] = QJsonObject{{"recipe", entry->recipe}, {"stamp", entry->stamp}};
  }
  const QJsonObject json{
      {"batch_version", kVersion},
      {"recipe", recipe},
      {"outputs", entries},
      {"frames", row.frames},
      {"maxima", row.maxima},
      {"events", numberOrNull(row.events)},
      {"notes", QJsonArray::fromStringList(row.notes)},
      {"error", row.error},
  };
  // No safe save, which would wait for the disk: a record that is cut short only means that the movie is done again.
  QFile file(folder + '/' + kName);
  if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) throw writeError(file.fileName(), file.errorString());
  writeAll(file, QJsonDocument(json).toJson(), file.fileName());
}

QString recipeOf(const QJsonObject& ingredients) {
  return QString::fromLatin1(QCryptographicHash::hash(oneLine(ingredients), QCryptographicHash::Md5).toHex());
}

QString stampOfInputs(const QStringList& files) {
  // A copy can keep a file's time of writing, but not the time at which its entry last changed.
  return stampOf(files, QFileDevice::FileModificationTime) + stampOf(files, QFileDevice::FileMetadataChangeTime);
}

QString stampOfOutput(const QString& path) {
  QStringList files;
  if (QFileInfo(path).isFile()) {
    files << path;
  } else {
    for (const int frame : NumberedOutput::framesOnDisk(path)) files << NumberedOutput::pathOf(path, frame);
  }
  return files.isEmpty() ? QString() : stampOf(files, QFileDevice::FileModificationTime);
}

}  // namespace framepeak
