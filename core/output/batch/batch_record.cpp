#include "core/output/batch/batch_record.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

#include "core/output/batch/batch_answers.h"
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

/// A damaged frame that the run would never read must not fail it.
QString digestOrStampOf(const Movie& movie, int frames) {
  QString digest;
  return errorFrom([&] { digest = digestOf(movie, frames); }) ? stampOfInputs(movie.info().files) : digest;
}

}  // namespace

BatchRecord BatchRecord::load(const QString& folder) {
  QFile file(folder + '/' + kName);
  if (!file.open(QIODevice::ReadOnly)) return {};
  const QJsonObject json = QJsonDocument::fromJson(file.readAll()).object();
  if (json["batch_version"].toInt(kVersion + 1) > kVersion) return {};

  BatchRecord record{.recipe = json["recipe"].toString(),
                     .method = json["method"].toString(),
                     .row = {.movie = json["movie"].toString(),
                             .frames = json["frames"].toInt(),
                             .maxima = json["maxima"].toInteger(),
                             .notes = json["notes"].toVariant().toStringList(),
                             .error = json["error"].toString(),
                             .answers = answersFromJson(json["answers"].toObject())},
                     .source = json["source"].toString(),
                     .digest = json["digest"].toString(),
                     .digestedFrames = json["digested_frames"].toInt()};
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
      {"movie", row.movie},
      {"source", source},
      {"digest", digest},
      {"digested_frames", digestedFrames},
      {"recipe", recipe},
      {"method", method},
      {"outputs", entries},
      {"frames", row.frames},
      {"maxima", row.maxima},
      {"events", numberOrNull(row.events)},
      {"notes", QJsonArray::fromStringList(row.notes)},
      {"error", row.error},
      {"answers", toJson(row.answers)},
  };
  saveBytes(folder + '/' + kName, QJsonDocument(json).toJson(), {}, Replace::Anything);
}

void BatchRecord::identify(const Movie& movie) {
  digestedFrames = movie.frameCount();
  digest = digestOrStampOf(movie, digestedFrames);
}

bool BatchRecord::isOf(const Movie& movie) const {
  return digestedFrames > 0 && digestedFrames <= movie.frameCount() && digest == digestOrStampOf(movie, digestedFrames);
}

QString methodOf(const BatchOrder& order) {
  return recipeOf({{"version", FRAMEPEAK_VERSION},
                   {"settings", order.settings.toJson()},
                   {"keep", QJsonArray::fromStringList(order.outputs.keep.texts())},
                   {"frames", QJsonArray{order.firstFrame.value_or(0), order.lastFrame.value_or(-1)}}});
}

QString sourceOf(const BatchRow& row) {
  const QString path = QFileInfo(row.inputs.front()).canonicalFilePath();
  return path.isEmpty() ? row.inputs.front() : path;
}

QString recipeOf(const QJsonObject& ingredients) {
  return QString::fromLatin1(QCryptographicHash::hash(oneLine(ingredients), QCryptographicHash::Md5).toHex());
}

QString stampOfInputs(const QStringList& files) {
  // A copy can keep a file's time of writing, but not the time at which its entry last changed.
  return stampOf(files, QFileDevice::FileModificationTime) + stampOf(files, QFileDevice::FileMetadataChangeTime);
}

QStringList filesOfOutput(const QString& path) {
  QStringList files;
  if (QFileInfo(path).isFile()) {
    files << path;
  } else {
    for (const int frame : NumberedOutput::framesOnDisk(path)) files << NumberedOutput::pathOf(path, frame);
  }
  return files;
}

QString stampOfOutput(const QString& path) {
  const QStringList files = filesOfOutput(path);
  return files.isEmpty() ? QString() : stampOf(files, QFileDevice::FileModificationTime);
}

}  // namespace framepeak
