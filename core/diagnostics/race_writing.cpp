#include <QJsonArray>
#include <QJsonObject>

#include "core/base/csv_text.h"
#include "core/diagnostics/race_fields.h"
#include "core/diagnostics/race_files.h"
#include "core/diagnostics/race_standings.h"

namespace framepeak {
namespace {

QString cellOf(const QString& text) {
  return csvCell(text);
}

QString cellOf(double number) {
  return QString::number(number, 'f', number < 1 ? 6 : 3);
}

QString cellOf(int number) {
  return QString::number(number);
}

void insert(QJsonObject& json, const QString& key, const QJsonValue& value) {
  const QString first = key.section('.', 0, 0);
  if (first == key) {
    json[key] = value;
    return;
  }
  QJsonObject inner = json[first].toObject();
  insert(inner, key.section('.', 1), value);
  json[first] = inner;
}

QJsonValue toJson(RaceRank rank) {
  return rank.place > 0 ? QJsonValue(rank.place) : QJsonValue();
}

}  // namespace

QByteArray raceCsv(const Race& race) {
  RaceRow blank;
  QStringList columns;
  for (const RaceField& field : fieldsOf(blank)) {
    if (field.column) columns << field.column;
  }
  QString csv = columns.join(',') + ",rank,kernels_alone_rank,format\n";
  const std::vector<RaceRank> whole = rankRows(race.rows, &RaceRow::withTransfer);
  const std::vector<RaceRank> alone = rankRows(race.rows, &RaceRow::kernels);
  for (std::size_t i = 0; i < race.rows.size(); ++i) {
    RaceRow row = race.rows[i];
    QStringList cells;
    for (const RaceField& field : fieldsOf(row)) {
      if (field.column) cells << std::visit([](const auto* value) { return cellOf(*value); }, field.value);
    }
    for (const RaceRank rank : {whole[i], alone[i]}) cells << (rank.place > 0 ? cellOf(rank.place) : QString());
    csv += cells.join(',') + ',' + cellOf(kRaceFormat) + '\n';
  }
  return csv.toUtf8();
}

QJsonObject toJson(const RaceRow& row) {
  QJsonObject json{{"timing_ms", toJson(row.withTransfer.median)}};
  insert(json, "resident.timing_ms", toJson(row.resident.median));
  RaceRow copy = row;
  for (const RaceField& field : fieldsOf(copy)) {
    insert(json, field.key, std::visit([](const auto* value) { return QJsonValue(*value); }, field.value));
  }
  if (row.contestant.options.workGroupSize == 0) json["work_group"] = QJsonValue();
  QJsonArray mistakes;
  bool hasMarks = false;
  for (KernelMistake& mistake : copy.mistakes) {
    // Only those of the first are shown, and the rest would swamp the file.
    if (hasMarks) mistake.inFrame.clear();
    hasMarks = hasMarks || mistake.hasWrongMark();
    mistakes << mistake.toJson();
  }
  json["mistakes"] = mistakes;
  return json;
}

QJsonObject toJson(const Race& race) {
  const std::vector<RaceRank> whole = rankRows(race.rows, &RaceRow::withTransfer);
  const std::vector<RaceRank> alone = rankRows(race.rows, &RaceRow::kernels);
  QJsonArray rows;
  for (std::size_t i = 0; i < race.rows.size(); ++i) {
    QJsonObject row = toJson(race.rows[i]);
    insert(row, "rank", toJson(whole[i]));
    insert(row, "kernels_alone.rank", toJson(alone[i]));
    rows << row;
  }
  QJsonArray failures;
  for (const auto& [contestant, message] : race.failures) {
    failures << QJsonObject{
        {"device", contestant.device.id}, {"variant", contestant.options.variant}, {"message", message}};
  }
  QJsonObject json{{"format", kRaceFormat},
                   {"rows", rows},
                   {"failures", failures},
                   {"notes", QJsonArray::fromStringList(race.notes)}};
  if (race.settings) {
    json["settings"] = race.settings->toJson();
    json["frames"] = race.work.frames;
    json["width"] = race.work.width;
    json["height"] = race.work.height;
    json["plain_loop_ms"] = race.plainLoopMs;
  }
  return json;
}

}  // namespace framepeak
