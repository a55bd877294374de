#include "core/output/export_record.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace framepeak {

QJsonObject movieRecord(const MovieInfo& movie) {
  // Thousands of names would outweigh a picture, so a long list is cut to its ends.
  constexpr int kMostInputs = 100;
  const QStringList& inputs = movie.inputs;
  const QStringList shown = inputs.size() <= kMostInputs ? inputs : QStringList{inputs.front(), inputs.back()};
  QJsonObject record{
      {"record_version", 1},
      {"version", FRAMEPEAK_VERSION},
      {"inputs", QJsonArray::fromStringList(shown)},
      {"input_count", qint64{inputs.size()}},
      {"channel", numberOrNull(movie.selection.channel)},
      {"position", numberOrNull(movie.selection.position)},
      {"slice", numberOrNull(movie.selection.slice)},
      {"interleave", movie.selection.interleave},
  };
  if (!movie.selection.pattern.isEmpty()) record["pattern"] = movie.selection.pattern;
  return record;
}

QJsonObject runRecord(const MovieInfo& movie, const RunReport& report, const UserCalibration& calibration,
                      const EventFilter& keep) {
  QJsonObject record = movieRecord(movie);
  record["settings"] = report.settings.toJson();
  record["noise"] = toJson(report.noise);
  record["frame_range"] = QJsonArray{report.frames.first + 1, report.frames.end()};
  const Units units = unitsOf(movie, calibration);
  record["pixel_size_nm"] = numberOrNull(units.pixelSizeNm);
  if (units.pixelHeightNm) record["pixel_height_nm"] = *units.pixelHeightNm;
  record["frame_interval_s"] = numberOrNull(units.frameIntervalSeconds);
  if (units.gain) record["gain"] = *units.gain;
  if (!keep.bounds.empty()) record["keep"] = QJsonArray::fromStringList(keep.texts());
  return record;
}

QJsonObject sumRecord(QJsonObject run, int zoom) {
  run["zoom"] = zoom;
  return run;
}

QJsonValue toJson(const std::optional<NoiseLine>& noise) {
  if (!noise) return {};
  return QJsonObject{{"slope", noise->slope}, {"intercept", noise->intercept}, {"darkest", noise->darkest}};
}

QByteArray oneLine(const QJsonObject& record) {
  return QJsonDocument(record).toJson(QJsonDocument::Compact);
}

}  // namespace framepeak
