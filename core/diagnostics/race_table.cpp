#include "core/diagnostics/race_table.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/diagnostics/lab/kernel_checks.h"

namespace framepeak {
namespace {

/// The first column keeps to the left and the others to the right.
QStringList aligned(QList<QStringList> rows) {
  for (qsizetype column = 0; column < rows.front().size(); ++column) {
    qsizetype width = 0;
    for (const QStringList& row : rows) width = std::max(width, row[column].size());
    for (QStringList& row : rows) {
      row[column] = column == 0 ? row[column].leftJustified(width) : row[column].rightJustified(width);
    }
  }
  QStringList lines;
  for (const QStringList& row : rows) lines << row.join("  ");
  return lines;
}

QString deviceOf(const RaceRow& row) {
  return (row.source.isEmpty() ? QString() : row.source + ": ") + row.contestant.device.id;
}

QString shortLabel(const RaceRow& row) {
  const BackendOptions& options = row.contestant.options;
  return deviceOf(row) + ' ' + options.variant +
         (options.workGroupSize > 0 ? QString(" /%1").arg(options.workGroupSize) : "");
}

QString tableOf(const RaceRows& rows) {
  QList<QStringList> cells{{Text::tr("Times in ms"), Text::tr("kernels alone"), Text::tr("rank"), Text::tr("of copy"),
                            Text::tr("with transfers"), Text::tr("rank"), Text::tr("speed-up"), Text::tr("upload"),
                            Text::tr("download"), Text::tr("on the device"), Text::tr("same")}};
  const std::vector<RaceRank> alone = rankRows(rows, &RaceRow::kernels);
  const std::vector<RaceRank> whole = rankRows(rows, &RaceRow::withTransfer);
  const auto brief = [](double time) { return Laps{{.total = time}}.text(); };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const RaceRow& row = rows[i];
    cells << QStringList{shortLabel(row),
                         row.kernels.text(),
                         alone[i].text(),
                         QString::number(100 * row.copyShare, 'f', 1) + '%',
                         row.withTransfer.text(),
                         whole[i].text(),
                         QString::number(row.withTransfer.speedUp, 'f', 1) + 'x',
                         brief(row.withTransfer.median.upload),
                         brief(row.withTransfer.median.download),
                         brief(row.resident.median.total),
                         row.matches ? Text::tr("yes") : Text::tr("NO")};
  }
  const RaceRow& first = rows.front();
  const bool isOneRace = std::ranges::all_of(rows, [&](const RaceRow& row) { return row.source == first.source; });
  const QString yardstick = isOneRace ? Text::tr("A plain one-thread loop takes %1 ms.").arg(first.plainLoop.text())
                                      : Text::tr("Each speed-up is over a plain loop on the row's own computer.");
  return first.work.description() + ".\n" + yardstick + "\n\n" + aligned(cells).join('\n');
}

}  // namespace

QString mistakesInWords(const RaceRow& row) {
  QStringList lines;
  for (const KernelMistake& mistake : row.mistakes) {
    lines << mistake.summary();
    if (&mistake != &row.mistakes.front()) continue;
    if (mistake.hasWrongMark()) {
      lines << Text::tr("The differences around it, with a threshold of %1:").arg(mistake.threshold)
            << mistake.square();
    }
    if (const KernelCheck* check = kernelCheckCalled(mistake.check)) lines << Text::tr("Hint: %1").arg(check->hint);
  }
  return lines.join('\n');
}

QStringList overtakingsInWords(const RaceRows& rows, RaceMeasure measure) {
  QStringList sentences;
  for (const Overtaking& each : overtakings(rows, measure)) {
    if (!each.work) {
      sentences << Text::tr("%1 does not overtake the built-in CPU.").arg(each.contestant);
    } else if (each.isAlwaysAhead) {
      sentences << Text::tr("%1 is ahead of the built-in CPU throughout.").arg(each.contestant);
    } else {
      sentences << Text::tr("%1 is ahead of the built-in CPU from %2 on.").arg(each.contestant, each.work->size());
    }
  }
  return sentences;
}

QString raceTable(const RaceRows& rows) {
  if (rows.empty()) return Text::tr("Nothing was timed.");
  QStringList paragraphs;
  const std::vector<RaceRows> groups = groupByWork(rows);
  paragraphs.reserve(std::ssize(groups));
  for (const RaceRows& group : groups) paragraphs << tableOf(group);
  paragraphs << Text::tr(
      "A time is the median, with the fastest and slowest lap. \"=\" marks rows that cannot be told "
      "apart.\n\"of copy\" is the rate at which the kernels take in frames, as a share of the "
      "device's copy rate.");

  QStringList verdicts;
  QStringList drivers;
  for (const RaceRow& row : rows) {
    const DeviceInfo& device = row.contestant.device;
    QStringList alike;
    for (const RaceRow& other : rows) {
      if (other.verdict == row.verdict) alike << shortLabel(other);
    }
    if (groups.size() == 1) verdicts << row.verdict + "\n  " + alike.join("\n  ");
    if (!row.mistakes.empty())
      paragraphs << Text::tr("%1 is wrong.").arg(shortLabel(row)) + '\n' + mistakesInWords(row);
    drivers << Text::tr("%1 is %2, driver %3; it copies %4 GB/s")
                   .arg(deviceOf(row), device.name, device.driver, QString::number(row.copyRate, 'f', 1));
  }
  for (const QString& sentence : overtakingsInWords(rows, &RaceRow::kernels)) {
    verdicts << Text::tr("Kernels alone: %1").arg(sentence);
  }
  for (const QString& sentence : overtakingsInWords(rows, &RaceRow::withTransfer)) {
    verdicts << Text::tr("With transfers: %1").arg(sentence);
  }
  verdicts.removeDuplicates();
  drivers.removeDuplicates();
  paragraphs << verdicts.join('\n') << drivers.join('\n');
  paragraphs.removeAll(QString());
  paragraphs.removeDuplicates();
  return paragraphs.join("\n\n");
}

}  // namespace framepeak
