// A race as text, CSV and JSON.
#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include "core/base/text.h"
#include "core/diagnostics/race.h"

namespace framepeak {
namespace {

QString milliseconds(double time) {
  return QString::number(time, 'f', time < 10 ? 2 : 1);
}

QString withSpread(const Laps& laps) {
  return QString("%1 (%2-%3)")
      .arg(milliseconds(laps.median.total), milliseconds(laps.fastest), milliseconds(laps.slowest));
}

/// The first column keeps to the left and the others to the right.
QStringList aligned(QList<QStringList> rows) {
  for (qsizetype column = 0; column < rows.front().size(); ++column) {
    qsizetype width = 0;
    for (const QStringList& row : rows) width = std::max(width, row[column].size());
    for (QStringList& row : rows)
      row[column] = column == 0 ? row[column].leftJustified(width) : row[column].rightJustified(width);
  }
  QStringList lines;
  for (const QStringList& row : rows) lines << row.join("  ");
  return lines;
}

/// A driver's own words stay text, even in a spreadsheet that would take them for a formula.
QString csvText(QString text) {
  if (text.contains(QRegularExpression("^[-=+@]"))) text.prepend('\'');
  return '"' + text.replace('"', "\"\"") + '"';
}

QJsonObject toJson(const Laps& laps) {
  return {{"fastest_ms", laps.fastest},
          {"slowest_ms", laps.slowest},
          {"speed_up", laps.speedUp},
          {"timing_ms", toJson(laps.median)}};
}

}  // namespace

QString raceTable(const Race& race) {
  QList<QStringList> cells{{Text::tr("Times in ms"), Text::tr("upload"), Text::tr("kernel"), Text::tr("download"),
                            Text::tr("with transfer"), Text::tr("speed-up"), Text::tr("on the device"),
                            Text::tr("speed-up"), Text::tr("bandwidth"), Text::tr("same")}};
  QStringList verdicts;
  QStringList drivers;
  for (const RaceRow& row : race.rows) {
    const Timing& time = row.withTransfer.median;
    const Contestant& who = row.contestant;
    QString name = who.device.id + ' ' + who.options.variant;
    if (who.options.workGroupSize > 0) name += QString(" /%1").arg(who.options.workGroupSize);
    cells << QStringList{name,
                         milliseconds(time.upload),
                         milliseconds(time.kernel),
                         milliseconds(time.download),
                         withSpread(row.withTransfer),
                         QString::number(row.withTransfer.speedUp, 'f', 1) + 'x',
                         withSpread(row.resident),
                         QString::number(row.resident.speedUp, 'f', 1) + 'x',
                         QString::number(100 * row.bandwidthShare, 'f', 0) + '%',
                         row.matches ? Text::tr("yes") : Text::tr("NO")};
    verdicts << QString("%1: %2").arg(name, row.verdict);
    drivers << Text::tr("%1 is %2, driver %3").arg(who.device.id, who.device.name, who.device.driver);
  }
  drivers.removeDuplicates();
  const QString head = Text::tr("%1 frames of %2 x %3; a plain one-thread loop takes %4 ms.")
                           .arg(race.frames.count)
                           .arg(race.shape.width)
                           .arg(race.shape.height)
                           .arg(milliseconds(race.plainLoopMs));
  return QStringList{head, aligned(cells).join('\n'), verdicts.join('\n'), drivers.join('\n')}.join("\n\n");
}

QByteArray raceCsv(const Race& race) {
  QString csv =
      "device,name,driver,variant,verdict,work_group,matches,frames,width,height,plain_loop_ms,compile_ms,upload_ms,"
      "kernel_ms,download_ms,wall_ms,fastest_ms,slowest_ms,speed_up,resident_kernel_ms,resident_wall_ms,"
      "resident_speed_up,bandwidth_gb_s,bandwidth_share\n";
  for (const RaceRow& row : race.rows) {
    const Contestant& who = row.contestant;
    const Laps& laps = row.withTransfer;
    QStringList fields;
    for (const QString& text : {who.device.id, who.device.name, who.device.driver, who.options.variant, row.verdict})
      fields << csvText(text);
    for (const int whole :
         {who.options.workGroupSize, row.matches ? 1 : 0, race.frames.count, race.shape.width, race.shape.height}) {
      fields << QString::number(whole);
    }
    for (const double number :
         {race.plainLoopMs, row.compileMs, laps.median.upload, laps.median.kernel, laps.median.download,
          laps.median.total, laps.fastest, laps.slowest, laps.speedUp, row.resident.median.kernel,
          row.resident.median.total, row.resident.speedUp, row.bandwidth / 1e9, row.bandwidthShare}) {
      fields << QString::number(number, 'f', 3);
    }
    csv += fields.join(',') + '\n';
  }
  return csv.toUtf8();
}

QJsonObject toJson(const Race& race) {
  QJsonArray rows;
  for (const RaceRow& row : race.rows) {
    const Contestant& who = row.contestant;
    QJsonObject json = toJson(row.withTransfer);
    json["device"] = who.device.id;
    json["device_name"] = who.device.name;
    json["driver"] = who.device.driver;
    json["variant"] = who.options.variant;
    json["work_group"] = who.options.workGroupSize > 0 ? QJsonValue(who.options.workGroupSize) : QJsonValue();
    json["matches"] = row.matches;
    json["compile_ms"] = row.compileMs;
    json["resident"] = toJson(row.resident);
    json["bandwidth_gb_s"] = row.bandwidth / 1e9;
    json["bandwidth_share"] = row.bandwidthShare;
    json["verdict"] = row.verdict;
    rows << json;
  }
  return {{"rows", rows},
          {"frames", race.frames.count},
          {"width", race.shape.width},
          {"height", race.shape.height},
          {"settings", race.settings.toJson()},
          {"plain_loop_ms", race.plainLoopMs},
          {"notes", QJsonArray::fromStringList(race.notes)}};
}

}  // namespace framepeak
