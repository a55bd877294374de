#include <QFileInfo>

#include <algorithm>

#include "core/base/parallel.h"
#include "core/output/export_record.h"
#include "core/output/files/output_set.h"
#include "core/output/shards/shard_events.h"
#include "core/output/shards/shard_record.h"
#include "core/output/writers/sum_picture.h"

namespace framepeak {
namespace {

using Records = std::vector<ShardRecord>;

/// A pattern such as `part*` also catches the records and the shards' other outputs. Those are passed over.
Records loadRecords(const QStringList& paths) {
  Records records;
  QSet<QString> companions;
  const auto placeOf = [](const QString& path) { return QFileInfo(path).canonicalFilePath(); };
  const auto hasRecord = [](const QString& path) { return QFileInfo::exists(path + ShardRecord::kEnding); };
  for (const QString& path : paths) {
    if (!hasRecord(path)) continue;
    records.push_back(ShardRecord::load(path));
    companions << placeOf(path + ShardRecord::kEnding);
    for (const ShardFile& file : records.back().files) companions << placeOf(file.path);
  }
  companions.remove({});
  for (const QString& path : paths) {
    if (!hasRecord(path) && !companions.contains(placeOf(path))) records.push_back(ShardRecord::load(path));
  }
  return records;
}

void requireSameJob(const ShardRecord& first, const ShardRecord& other) {
  const auto refuse = [&](const QString& reason) {
    return Error(Text::tr("\"%1\" and \"%2\" do not belong together: %3.").arg(first.part, other.part, reason));
  };
  const QJsonObject expected = first.job();
  const QJsonObject found = other.job();
  for (const QString& key : expected.keys() + found.keys()) {
    if (expected[key] != found[key]) throw refuse(Text::tr("they were made with different settings (%1)").arg(key));
  }
  if (first.movieDigest != other.movieDigest || first.run["noise"] != other.run["noise"]) {
    throw refuse(Text::tr("they come from different movies"));
  }
  if (first.shard.count != other.shard.count) {
    throw refuse(Text::tr("one is a share of %1 and the other of %2").arg(first.shard.count).arg(other.shard.count));
  }
}

/// Puts the records in order, and throws unless they are every shard of one job, once each.
void arrange(Records& records) {
  std::ranges::sort(records, {}, [](const ShardRecord& record) { return record.shard.number; });
  for (const ShardRecord& record : records) requireSameJob(records.front(), record);

  QStringList missing;
  const auto noteGap = [&](int first, int last) {
    if (first <= last) missing << (first == last ? QString::number(first) : QString("%1-%2").arg(first).arg(last));
  };
  const ShardRecord* previous = nullptr;
  for (const ShardRecord& record : records) {
    if (previous && previous->shard.number == record.shard.number) {
      throw Error(Text::tr("Shard %1 is given twice, as \"%2\" and \"%3\".")
                      .arg(QString::number(record.shard.number), previous->part, record.part));
    }
    noteGap(previous ? previous->shard.number + 1 : 1, record.shard.number - 1);
    previous = &record;
  }
  const Shard last = records.back().shard;
  if (last.number < last.count) noteGap(last.number + 1, last.count);
  if (!missing.isEmpty()) {
    throw Error(Text::tr("Of the %1 shards that \"%2\" belongs to, these are missing: %3.")
                    .arg(QString::number(last.count), records.front().part, missing.join(", ")));
  }
}

void requireIntact(const ShardRecord& record, const QString& name) {
  const QString shard = QString::number(record.shard.number);
  if (!record.files.contains(name)) {
    throw Error(Text::tr("Shard %1 (\"%2\") was run without a file for --%3, so there is none to merge.")
                    .arg(shard, record.part, name));
  }
  const ShardFile written = record.files[name];
  const ShardFile found = ShardFile::describe(written.path);
  if (found.bytes != written.bytes || found.md5 != written.md5) {
    throw Error(
        Text::tr("\"%1\" was cut short or changed since it was written; run shard %2 again.").arg(written.path, shard));
  }
}

QByteArray renumbered(const QByteArray& rows, qint64& lastId) {
  QByteArray result;
  for (qsizetype comma = rows.indexOf(','); comma >= 0;) {
    const qsizetype end = rows.indexOf('\n', comma) + 1;
    if (end == 0) break;
    result.append(QByteArray::number(++lastId)).append(rows.constData() + comma, end - comma);
    comma = rows.indexOf(',', end);
  }
  return result;
}

/// Joins one kind of file. The first shard gives the header, and numbered rows get their ids anew.
class Joiner {
 public:
  Joiner(const OutputKind& kind, OutputFile& output) : name_(kind.flag), merging_(kind.merging), output_(output) {}

  [[nodiscard]] const QString& name() const { return name_; }

  void add(const ShardRecord& record, const std::stop_token& stop) {
    merging_ == Merging::Counts ? addCounts(record) : addRows(record, stop);
  }

 private:
  void addRows(const ShardRecord& record, const std::stop_token& stop) {
    QFile part(record.files[name_].path);
    part.open(QIODevice::ReadOnly);
    const QByteArray header = part.readLine();
    if (record.shard.number == 1) output_.write(header);
    while (!part.atEnd() && part.error() == QFile::NoError) {
      throwIfCancelled(stop);
      QByteArray rows = part.read(1 << 20);
      rows += part.readLine();
      output_.write(merging_ == Merging::NumberedRows ? renumbered(rows, lastId_) : rows);
    }
    if (part.error() != QFile::NoError) {
      throw Error(Text::tr("Cannot read \"%1\": %2.").arg(part.fileName(), part.errorString()));
    }
  }

  void addCounts(const ShardRecord& record) {
    const Frame part = openMovie({record.files[name_].path})->frame(0);
    if (counts_.empty()) counts_.resize(part.shape.pixels());
    if (!part.shape.isFloat() || part.shape.pixels() != counts_.size()) {
      throw Error(Text::tr("\"%1\" is not a sum like the other shards'.").arg(record.files[name_].path));
    }
    for (std::size_t i = 0; i < counts_.size(); ++i) counts_[i] += static_cast<std::uint32_t>(part.samples<float>()[i]);
    if (record.shard.number == 1) record_ = oneLine(sumRecord(record.run, record.zoom));
    if (record.shard.number == record.shard.count) {
      writeSum(
          output_,
          {part.shape.width, part.shape.height, counts_, record.zoom, record.pixelSizeNm(), record.pixelHeightNm()},
          record_);
    }
  }

  QString name_;
  Merging merging_;
  OutputFile& output_;
  qint64 lastId_ = 0;
  std::vector<std::uint32_t> counts_;
  QByteArray record_;
};

/// The parts, their records, and the movie where it can be found from here.
QStringList filesToProtect(const Records& records) {
  QStringList paths = records.front().run["inputs"].toVariant().toStringList();
  for (const ShardRecord& record : records) {
    paths << record.part << record.part + ShardRecord::kEnding;
    for (const ShardFile& file : record.files) paths << file.path;
  }
  return paths;
}

}  // namespace

MergeReport mergeShards(const QStringList& parts, const Outputs& outputs, const RunControl& control) {
  outputs.validate();
  if (parts.isEmpty()) throw Error(Text::tr("There are no parts to merge."), Error::Kind::Usage);
  Records records = loadRecords(parts);
  arrange(records);

  OutputSet files(filesToProtect(records), outputs.replace);
  std::vector<Joiner> joiners;
  std::vector<std::unique_ptr<FileSink>> fromEvents;
  for (const OutputKind* kind : kindsOf(outputs)) {
    const QString path = outputs.paths.value(kind->flag);
    if (kind->merging == Merging::FromEvents) {
      fromEvents.push_back(kind->makeSink({.files = files, .path = path, .units = records.front().units()}));
    } else {
      joiners.emplace_back(*kind, files.add(path, kindByEnding(kind->fileName)));
    }
  }

  MergeReport report{.shards = static_cast<int>(records.size())};
  report.job = Settings::fromJson(records.front().run["settings"].toObject()).job;
  // All parts are checked first, since rows sent to standard output cannot be taken back.
  parallelFor(report.shards, [&](int index) {
    throwIfCancelled(control.stop);
    for (const Joiner& joiner : joiners) requireIntact(records[index], joiner.name());
    if (!fromEvents.empty()) requireIntact(records[index], kEventsFlag);
  });
  for (const ShardRecord& record : records) {
    for (Joiner& joiner : joiners) joiner.add(record, control.stop);
    for (const auto& sink : fromEvents) replayEvents(record, *sink);
    report.frames += record.frames;
    report.found += record.maxima;
    if (control.progress) control.progress(record.shard.number, report.shards);
  }
  for (const auto& sink : fromEvents) sink->finish();
  throwIfCancelled(control.stop);
  files.commit();
  return report;
}

}  // namespace framepeak
