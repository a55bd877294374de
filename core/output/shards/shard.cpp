#include "core/output/shards/shard.h"

#include <QCryptographicHash>

#include "core/output/run_export.h"
#include "core/output/shards/shard_record.h"

namespace framepeak {
namespace {

/// Takes out the outputs that need every event, with a note for each.
QStringList leaveToTheMerge(Outputs& outputs) {
  QStringList notes;
  for (const OutputKind* kind : kindsOf(outputs)) {
    if (kind->merging != Merging::FromEvents) continue;
    if (!outputs.paths.contains(kEventsFlag)) {
      throw Error(Text::tr("--%1 needs the whole movie: give each shard --events, and merge --%1.").arg(kind->flag),
                  Error::Kind::Usage);
    }
    outputs.paths.remove(kind->flag);
    notes << Text::tr("--%1 needs the whole movie, so it is left to merge.").arg(kind->flag);
  }
  return notes;
}

}  // namespace

QString digestOf(const FrameSource& movie, int frames) {
  constexpr std::int64_t kSteps = 7;
  const FrameShape shape = movie.shape();
  QCryptographicHash hash(QCryptographicHash::Md5);
  for (int step = 0; step <= kSteps; ++step) {
    const Frame frame = movie.frame(static_cast<int>((frames - 1) * std::int64_t{step} / kSteps));
    hash.addData(QByteArrayView(frame.bytes));
  }
  return QString("%1x%2x%3-").arg(shape.width).arg(shape.height).arg(frames) + hash.result().toHex();
}

RunReport exportShard(Engine& engine, const std::shared_ptr<const Movie>& movie, const Settings& settings,
                      std::optional<FrameRange> frames, Shard shard, Outputs outputs, const RunControl& control) {
  const QStringList notes = leaveToTheMerge(outputs);
  RunReport whole = planRun(*movie, settings, frames);
  const FrameRange share = whole.frames.share(shard.number - 1, shard.count);
  RunExport exporting(movie, settings, share, outputs);
  exporting.files().share(whole.frames);

  ShardRecord record{.shard = shard, .zoom = outputs.zoom};
  for (const OutputKind* kind : kindsOf(outputs)) {
    QString path = outputs.paths.value(kind->flag);
    if (kind->merging == Merging::None || OutputFile::isStream(path)) continue;
    if (record.part.isEmpty()) record.part = path;
    if (kind->merging == Merging::Counts && !isTiffPath(path)) {  // A PNG only pictures the counts to be added up.
      path = record.part + ".shard.tif";
      exporting.add(kind->flag, path);
    }
    record.files[kind->flag].path = path;
  }
  if (!record.part.isEmpty()) {
    exporting.files().reserve(record.part + ShardRecord::kEnding);
    record.movieDigest = digestOf(*movie, movie->frameCount());
  }
  RunReport report = exporting.run(engine, control);
  report.notes << notes;
  if (share.count == 0) {
    report.notes << Text::tr("Shard %1 of %2 has no frames, so its tables are empty and it has no maps.")
                        .arg(shard.number)
                        .arg(shard.count);
  }
  if (record.part.isEmpty()) {
    report.notes << Text::tr("This shard saved no table and no sum, so it has nothing for a merge.");
    return report;
  }

  whole.settings = report.settings;
  whole.noise = report.noise;
  record.run = runRecord(movie->info(), whole, outputs.calibration, outputs.keep);
  record.frames = report.frames.count;
  record.maxima = static_cast<qint64>(report.found());
  for (ShardFile& file : record.files) file = ShardFile::describe(file.path);
  record.save();
  return report;
}

}  // namespace framepeak
