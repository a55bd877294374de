#include "core/output/batch/results_folder.h"

#include <QDir>
#include <QRegularExpression>

#include <map>

#include "core/input/folders.h"

namespace framepeak {
namespace {

using Records = std::map<QString, BatchRecord>;

void collectRecords(const QString& batchFolder, const QString& prefix, Records& records) {
  for (const QString& name :
       QDir(batchFolder + '/' + prefix).entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks)) {
    const QDir folder(batchFolder + '/' + prefix + name);
    if (folder.exists(BatchRecord::kName)) {
      records[prefix + name] = BatchRecord::load(folder.path());
    } else if (folder.exists(kBatchSummaryName)) {
      continue;  // It is another batch's own folder.
    }
    collectRecords(batchFolder, prefix + name + '/', records);
  }
}

/// By their folders inside the batch's.
Records recordsIn(const QString& batchFolder) {
  Records records;
  if (!batchFolder.isEmpty()) collectRecords(batchFolder, {}, records);
  return records;
}

/// The movie's name without its ending, as a path that stays inside the batch's folder and suits every system.
QString usualFolderOf(const QString& movie) {
  static const QRegularExpression forbidden(R"([<>:"\\|?*\x00-\x1f]|(?<=^|/)\.|[. ](?=/|$))");
  const QString plain = (looksLikeMovie(movie) ? withoutEnding(movie) : QString(movie))
                            .replace(forbidden, "_")
                            .split('/', Qt::SkipEmptyParts)
                            .join('/');
  return plain.isEmpty() ? "movie" : plain;
}

/// The tasks of a job array each do this on their own, so it gives the same folders whichever movies are done already.
class FolderChooser {
 public:
  FolderChooser(const std::vector<BatchRow>& rows, const BatchOrder& order, const std::stop_token& stop)
      : order_(order), stop_(stop), records_(recordsIn(order.folder)) {
    for (const BatchRow& row : rows) sources_ << sourceOf(row);
    for (const auto& entry : records_) taken_ << entry.first.toCaseFolded();
  }

  QString folderFor(const BatchRow& row) {
    const QString usual = usualFolderOf(row.movie);
    const QString source = sourceOf(row);
    QString folder = claim(usual, [&](const BatchRecord& record) { return record.source == source; });
    if (folder.isEmpty()) folder = claim(usual, [&](const BatchRecord& record) { return mayHaveMoved(record, row); });
    for (int number = 1; folder.isEmpty(); ++number) {
      const QString name = number == 1 ? usual : usual + '-' + QString::number(number);
      if (!taken_.contains(name.toCaseFolded())) folder = name;
    }
    taken_ << folder.toCaseFolded();
    return folder;
  }

 private:
  /// Of the folders `usual`, `usual-2` and so on, the first whose record `fits`.
  QString claim(const QString& usual, const std::function<bool(const BatchRecord&)>& fits) {
    static const QRegularExpression number(R"(^(-\d+)?$)");
    for (auto entry = records_.lower_bound(usual); entry != records_.end() && entry->first < usual + '.'; ++entry) {
      if (!entry->first.startsWith(usual) || !entry->first.mid(usual.size()).contains(number)) continue;
      // A record that does not name its movie could be that of `cell-2.tif` as well as of a second `cell.tif`.
      const bool isInDoubt = entry->second.source.isEmpty() && entry->first != usual;
      if (!isInDoubt && fits(entry->second)) return records_.extract(entry).key();
    }
    return {};
  }

  /// Whether `record` can be of the movie of `row`, from when that lay elsewhere.
  [[nodiscard]] bool mayHaveMoved(const BatchRecord& record, const BatchRow& row) const {
    if (record.source.isEmpty()) return true;
    if (sources_.contains(record.source) || nameOf(record.source) != nameOf(sourceOf(row))) return false;
    bool isSame = false;
    std::ignore = errorFrom([&] { isSame = record.isOf(*openMovie(row.inputs, order_.selection, stop_)); });
    throwIfCancelled(stop_);
    return isSame;
  }

  const BatchOrder& order_;
  const std::stop_token& stop_;
  Records records_;  // Those that no row has claimed yet.
  QSet<QString> sources_;
  QSet<QString> taken_{kBatchSummaryName};
};

}  // namespace

void assignFolders(std::vector<BatchRow>& rows, const BatchOrder& order, const std::stop_token& stop) {
  FolderChooser chooser(rows, order, stop);
  for (BatchRow& row : rows) {
    if (row.state != BatchRow::State::PassedOver) row.folder = chooser.folderFor(row);
  }
}

std::vector<BatchRow> withEarlierRows(std::vector<BatchRow> rows, const BatchOrder& order) {
  Records records = recordsIn(order.folder);
  // A movie has two folders if batches named it in two ways, as `cell.tif` and as `monday/cell.tif`.
  QSet<QString> listed;
  for (const BatchRow& row : rows) {
    if (const auto own = records.extract(row.folder)) listed << sourceOf(row) + own.mapped().digest;
  }
  for (auto& [folder, record] : records) {
    const auto exists = [&, &place = folder](const QString& name) {
      return !filesOfOutput(order.folder + '/' + place + '/' + name).isEmpty();
    };
    if (listed.contains(record.source + record.digest) || std::ranges::none_of(record.outputs.keys(), exists)) continue;
    if (!record.source.isEmpty()) listed << record.source + record.digest;
    BatchRow& row = rows.emplace_back(record.row);
    row.folder = folder;
    if (row.movie.isEmpty()) row.movie = folder;
    if (row.error.isEmpty() && row.frames == 0) row.error = Text::tr("Not done yet.");
    row.state = row.error.isEmpty() ? BatchRow::State::UpToDate : BatchRow::State::Failed;
    row.notes.prepend(record.method == methodOf(order) ? Text::tr("From an earlier batch.")
                                                       : Text::tr("From an earlier batch, with other settings."));
    if (!record.source.isEmpty())
      row.notes.insert(1, Text::tr("Its movie is %1.").arg(QDir::toNativeSeparators(record.source)));
  }
  std::ranges::stable_sort(
      rows, {}, [](const BatchRow& row) { return sortKeyOf(row.movie) + row.movie + sortKeyOf(row.folder); });
  return rows;
}

ResultsLock::ResultsLock(const QString& batchFolder, const QString& subject, const BatchControl& control)
    : file_(batchFolder + "/.framepeak-" + recipeOf({{"subject", subject}}).left(8) + ".lock") {
  constexpr int kTryMs = 200;
  for (bool isFirstTry = true; !file_.tryLock(kTryMs); isFirstTry = false) {
    if (file_.error() != QLockFile::LockFailedError)
      throw writeError(batchFolder, Text::tr("no file can be made in it"));
    throwIfCancelled(control.stop);
    if (!isFirstTry || !control.waiting) continue;
    control.waiting(Text::tr("Waiting for another batch that writes to the same folder. If there is none, delete %1.")
                        .arg(QDir::toNativeSeparators(file_.fileName())));
  }
}

}  // namespace framepeak
