#include <QDir>
#include <QFileInfo>
#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/error.h"
#include "core/diagnostics/race_fields.h"
#include "core/diagnostics/race_files.h"
#include "core/diagnostics/race_standings.h"
#include "core/diagnostics/text_file.h"

namespace framepeak {
namespace {

/// A field's value as a file spells it, or nothing if the file lacks it.
using FieldLookup = std::function<std::optional<QString>(const RaceField&)>;

bool parse(const QString& text, QString& value) {
  value = text;
  return true;
}

bool parse(const QString& text, double& value) {
  bool isNumber = false;
  value = text.toDouble(&isNumber);
  return isNumber && std::isfinite(value) && value >= 0;
}

bool parse(const QString& text, int& value) {
  double number = 0;
  if (!parse(text, number) || number != std::floor(number) || number > std::numeric_limits<int>::max()) return false;
  value = static_cast<int>(number);
  return true;
}

bool parse(const QString& text, bool& value) {
  int number = -1;
  const bool isNumber = parse(text, number);
  value = isNumber ? number == 1 : text.toLower() == "true";
  return value || (isNumber ? number == 0 : text.toLower() == "false");
}

RaceRow readRow(int format, bool isCsv, const FieldLookup& lookUp) {
  if (format > kRaceFormat) throw Error(Text::tr("a newer Framepeak wrote it"));
  RaceRow row;
  for (const RaceField& field : fieldsOf(row)) {
    if (isCsv && !field.column) continue;
    const QString name = isCsv ? field.column : field.key;
    const std::optional<QString> text = lookUp(field);
    if (!text && field.since > format) continue;
    if (!text) throw Error(Text::tr("\"%1\" is missing").arg(name));
    if (!std::visit([&](auto* value) { return parse(*text, *value); }, field.value)) {
      throw Error(Text::tr("\"%1\" cannot be \"%2\"").arg(name, text->left(40)));
    }
  }
  if (row.kernels.median.total == 0) row.kernels.median.total = row.resident.median.kernel;
  row.kernels.count = row.resident.count;
  if (row.contestant.device.id != "cpu") row.contestant.device.type = DeviceType::Accelerator;  // Some OpenCL device.
  return row;
}

QString settingsOf(const QJsonObject& stored) {
  // Reading them puts defaults in the place of nonsense, which would pass other work off as the same.
  const Settings settings = Settings::fromJson(stored);
  const QJsonObject understood = settings.toJson();
  for (const QString& key : stored.keys()) {
    if (stored[key] != understood[key]) throw Error(Text::tr("the setting \"%1\" is damaged").arg(key));
  }
  return stored.isEmpty() ? QString() : settingsInWords(settings);
}

RaceRow readJsonRow(int format, const QJsonObject& json, const QJsonObject& race) {
  RaceRow row = readRow(format, false, [&](const RaceField& field) -> std::optional<QString> {
    QJsonValue value = json;
    for (const QString& step : QString(field.key).split('.')) value = std::as_const(value)[step];
    if (value.isUndefined() && format == 1) value = race[field.key];  // There the work stands once, for all rows.
    if (value.isNull() && std::holds_alternative<int*>(field.value)) return "0";
    return value.isUndefined() ? std::nullopt : std::optional(value.toVariant().toString());
  });
  if (format == 1) row.work.settings = settingsOf(race["settings"].toObject());
  for (const auto& mistake : json["mistakes"].toArray())
    row.mistakes.push_back(KernelMistake::fromJson(mistake.toObject()));
  return row;
}

RaceRows readJson(const QString& text) {
  QJsonParseError error;
  const QJsonObject json = QJsonDocument::fromJson(text.toUtf8(), &error).object();
  if (error.error != QJsonParseError::NoError)
    throw Error(Text::tr("its JSON is damaged (%1)").arg(error.errorString()));
  RaceRows rows;
  for (const auto& row : json["rows"].toArray())
    rows.push_back(readJsonRow(json["format"].toInt(1), row.toObject(), json));
  return rows;
}

/// The cells of each record that has any.
QList<QStringList> splitCsv(const QString& text, const QString& separator) {
  const QRegularExpression cell(QString(R"re(\G *(?:"((?:[^"]++|"")*+)" *|([^"%1\n]*))(%1|\n|\z))re").arg(separator));
  QList<QStringList> records(1);
  qsizetype end = 0;
  for (const QRegularExpressionMatch& match : cell.globalMatch(text)) {
    records.last() << match.captured(1).replace("\"\"", "\"") + match.captured(2).trimmed();
    if (match.captured(3) != separator) records.emplace_back();
    end = match.capturedEnd();
  }
  if (end < text.size()) throw Error(Text::tr("line %1 has a stray quote").arg(text.left(end).count('\n') + 1));
  records.removeIf([](const QStringList& record) { return record.join("").isEmpty(); });
  return records;
}

/// A row of totals or means, or a remark, that someone added in a spreadsheet. At most a caption stands where a
/// contestant's names would.
bool isSummary(const QHash<QString, QString>& cells) {
  static const QRegularExpression letter(R"(\p{L})");
  const auto isNamed = [&](const char* column) {
    const QString cell = cells.value(column);
    return cell.contains(letter) && !cell.startsWith('#');  // A spreadsheet's errors look like #DIV/0!.
  };
  return std::ranges::count_if(std::array{"device", "name", "variant"}, isNamed) < 2 &&
         cells.value("device") != "cpu" && !cells.value("device").startsWith("opencl");
}

RaceRows readCsv(const QString& text) {
  // A spreadsheet may have saved it again, with a title above it, or with semicolons and decimal commas.
  static const QRegularExpression headerLine(
      R"(^.*?([,;\t])[ "]*wall_ms\b)", QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
  const QRegularExpressionMatch header = headerLine.match(text);
  if (!header.hasMatch()) return {};
  QList<QStringList> records = splitCsv(text.mid(header.capturedStart()), header.captured(1));
  const QStringList columns = records.takeFirst();

  RaceRows rows;
  for (const QStringList& record : std::as_const(records)) {
    if (record == columns) continue;  // Files that were joined end to end.
    QHash<QString, QString> cells;
    for (qsizetype i = 0; i < std::min(columns.size(), record.size()); ++i) cells[columns[i].toLower()] = record[i];
    if (isSummary(cells)) continue;
    const auto lookUp = [&](const RaceField& field) -> std::optional<QString> {
      if (!cells.contains(field.column)) return std::nullopt;
      QString cell = cells[field.column];
      if (std::holds_alternative<QString*>(field.value)) return cell.remove(QRegularExpression("^'(?= *[-=+@])"));
      return header.captured(1) == "," ? cell : cell.replace(',', '.');
    };
    const auto error = errorFrom([&] {
      if (record.size() < columns.size() || !record.mid(columns.size()).join("").isEmpty()) {
        throw Error(Text::tr("there are %1 values for %2 columns").arg(record.size()).arg(columns.size()));
      }
      rows.push_back(readRow(cells.value("format", "1").toInt(), true, lookUp));
    });
    if (error) throw Error(Text::tr("in row %1, %2").arg(QString::number(rows.size() + 1), error->message()));
  }
  return rows;
}

RaceRows readRaceFile(const QString& path) {
  const QString text = readTextFile(path);
  RaceRows rows;
  const auto error = errorFrom([&] {
    rows = text.trimmed().startsWith('{') ? readJson(text) : readCsv(text);
    if (rows.empty()) throw Error(Text::tr("it holds no results of a race"));
    for (const RaceRow& row : rows) {
      if (row.work.pixels() == 0 || row.withTransfer.median.total == 0)
        throw Error(Text::tr("a row has no work or no time"));
    }
  });
  if (error) throw Error(Text::tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(path), error->message()));
  return rows;
}

}  // namespace

RaceRow raceRowFrom(const QJsonObject& json) {
  return readJsonRow(kRaceFormat, json, {});
}

Race readRaceFiles(const QStringList& paths, std::vector<RaceRow> ownRows) {
  Race race{std::move(ownRows)};
  QStringList files = paths;
  files.removeDuplicates();
  const auto stemOf = [](const QString& path) { return QFileInfo(path).completeBaseName(); };
  for (const QString& path : std::as_const(files)) {
    // Half a class may have called their files race.csv.
    const bool isUnique = std::ranges::count(files, stemOf(path), stemOf) == 1;
    const auto error = errorFrom([&] {
      for (RaceRow& row : readRaceFile(path)) {
        if (row.source.isEmpty()) row.source = isUnique ? stemOf(path) : QDir::toNativeSeparators(path);
        race.rows.push_back(std::move(row));
      }
    });
    if (error) race.notes << Text::tr("%1 It is skipped.").arg(error->message());
  }
  const bool isOneRace =
      std::ranges::all_of(race.rows, [&](const RaceRow& row) { return row.source == race.rows[0].source; });
  if (const auto works = std::ssize(groupByWork(race.rows)); works > 1 && !isOneRace) {
    race.notes << Text::tr("These results are for %1 different kinds of work. Each is ranked apart.").arg(works);
  }
  if (std::ranges::any_of(race.rows, [](const RaceRow& row) { return row.work.fingerprint.isEmpty(); })) {
    race.notes << Text::tr(
        "Files from Framepeak 1.0.0 do not record their movie, nor as CSV their settings. Ask "
        "whether they timed the same work.");
  }
  return race;
}

}  // namespace framepeak
