#include "core/output/shards/shard_events.h"

#include <QFile>

#include "core/model/event_rows.h"

namespace framepeak {

void replayEvents(const ShardRecord& record, Sink& sink) {
  QFile table(record.files[kEventsFlag].path);
  table.open(QIODevice::ReadOnly);
  const Units units = record.units();
  std::vector<double> row(eventColumns().size());
  std::vector<Event> events;
  const auto handOver = [&] {
    if (!events.empty()) sink.take({.frame = events.front().frame, .events = events});
    events.clear();
  };
  for (bool isHeader = true; !table.atEnd() && table.error() == QFile::NoError; isHeader = false) {
    const QByteArrayList cells = table.readLine().trimmed().split(',');
    if (cells.size() != std::ssize(row) + 1) {
      throw Error(Text::tr("\"%1\" is from an earlier Framepeak, and lacks columns; run shard %2 again.")
                      .arg(table.fileName(), QString::number(record.shard.number)));
    }
    if (isHeader) continue;
    std::ranges::transform(cells.begin() + 1, cells.end(), row.begin(),
                           [](const QByteArray& cell) { return cell.toDouble(); });
    const Event event = eventOfRow(row, units);
    if (!events.empty() && event.frame != events.front().frame) handOver();
    events.push_back(event);
  }
  if (table.error() != QFile::NoError) {
    throw Error(Text::tr("Cannot read \"%1\": %2.").arg(table.fileName(), table.errorString()));
  }
  handOver();
}

}  // namespace framepeak
