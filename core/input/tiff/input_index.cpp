#include "core/input/tiff/input_index.h"

#include <QSet>

#include "core/input/input_notes.h"
#include "core/input/tiff/joining.h"

namespace framepeak::tiff {
namespace {

constexpr qsizetype kMaxNotes = 8;

bool mayBePieceOfMovie(const FileSet& set) {
  return (set.sizes.soleAxis() || set.sizes.product() == 1) &&
         (set.sizes[Axis::Channel] == 1 || set.sizes[Axis::Channel] > kMostRealChannels);
}

/// Why `set` cannot follow `earlier`, or nothing.
QString obstacleToJoining(const FileSet& set, const std::vector<PlacedSet>& earlier) {
  const FileSet& first = earlier.front();
  const PixelFormat& format = set.files.front().format;
  if (format != first.files.front().format) return describeMismatch(format, first.files.front().format);
  if (set.sizes.withoutTime() == first.sizes.withoutTime()) return {};
  // The last file of a recording may end before it has shown each place once.
  if (set.timeIsOrder && first.timeIsOrder && set.sizes[Axis::Time] == 1) return {};
  // Pieces of one movie differ in length, but two like stacks in a row have shown that their axis is not time.
  const bool axisIsSettled = earlier.size() > 1 && earlier[1].sizes == first.sizes && first.sizes[Axis::Time] == 1;
  if (!axisIsSettled && mayBePieceOfMovie(first) && mayBePieceOfMovie(set)) return {};
  return Text::tr("It has another number of channels, slices or positions.");
}

/// Opens the files in order, up to the first that does not fit.
std::vector<PlacedSet> openFileSets(const FileSeries& series, const IndexLimits& limits, QStringList& notes) {
  std::vector<PlacedSet> sets;
  QSet<QString> takenBySets;
  for (const SeriesEntry& file : series.files) {
    if (takenBySets.contains(file.path)) continue;
    FileSet set;
    QString obstacle;
    try {
      set = openFileSet(file.path, limits);
      if (!sets.empty()) obstacle = obstacleToJoining(set, sets);
    } catch (const Error& error) {
      if (sets.empty() || error.kind() == Error::Kind::Cancelled) throw;
      obstacle = error.message();
    }
    if (!obstacle.isEmpty()) {
      notes << Text::tr("Reading stops before %1. %2").arg(nameOf(file.path), obstacle);
      break;
    }
    const FileIndex::End end = set.files.back().end;
    const bool isSet = set.files.size() > 1;
    for (std::size_t i = 1; i < set.files.size(); ++i) takenBySets << set.files[i].path;
    if (!sets.empty()) set.info.palette = {};
    sets.push_back({std::move(set), file.place});
    if (end == FileIndex::End::Mismatch || end == FileIndex::End::LimitReached) break;
    if (!limits.isFull() && (isSet || sets.size() >= limits.files)) break;
  }
  return sets;
}

QString soleAxisNote(Axis axis, const QString& name) {
  return (axis == Axis::Channel ? Text::tr("%1 has channels but no other axis, so they are taken for time points.")
          : axis == Axis::Slice ? Text::tr("%1 has slices but no other axis, so they are taken for time points.")
                                : Text::tr("%1 has positions but no other axis, so they are taken for time points."))
      .arg(name);
}

/// A stack with one axis is a movie, whatever its label; but like stacks in a row are the time points of one.
void turnSoleAxisIntoTime(std::vector<PlacedSet>& sets, bool moreFilesFollow, bool hasPattern, MovieInfo& info) {
  std::map<Coordinates, int> filesAt;
  Coordinates named = Coordinates::ones();
  bool alike = true;
  for (const PlacedSet& set : sets) {
    Coordinates place = set.place;
    place[Axis::Time] = filesAt[set.place]++;
    named.include(place);
    alike = alike && set.sizes == sets.front().sizes;
  }
  if (alike && (named[Axis::Time] > 1 || moreFilesFollow)) return;

  for (PlacedSet& set : sets) {
    if (sets.size() > 1 && !mayBePieceOfMovie(set)) continue;
    if (const std::optional<Axis> axis = set.sizes.soleAxis(); axis && axis != Axis::Time) {
      set.relabelAsTime(*axis);
      info.notes << soleAxisNote(*axis, info.name);
    }
  }
  if (const std::optional<Axis> axis = named.soleAxis();
      axis && alike && !hasPattern && sets.front().sizes.product() == 1) {
    for (PlacedSet& set : sets) set.place = {};
    info.notes << soleAxisNote(*axis, info.name) + ' ' + Text::tr("If they are not, say so with --pattern.");
  }
}

QString joiningNote(const std::vector<PlacedSet>& sets, bool hasPattern) {
  const auto pagesOf = [](const FileSet& set) { return set.files.front().pages.size(); };
  const auto follows = [&](const PlacedSet& set) { return set.place == sets.front().place; };
  const auto hasPages = [&](const FileSet& set) { return pagesOf(set) > 1; };
  if (std::none_of(sets.begin() + 1, sets.end(), follows) || std::none_of(sets.begin(), sets.end(), hasPages))
    return {};

  const QString files = QString::number(sets.size());
  const FileSet& first = sets.front();
  const QString doubt =
      hasPattern ? QString() : ' ' + Text::tr("If the files are channels or positions, say so with --pattern.");
  if (first.isLabelled) return Text::tr("%1 files were joined, one after the other in time.").arg(files) + doubt;
  const bool even =
      std::all_of(sets.begin(), sets.end(), [&](const FileSet& set) { return pagesOf(set) == pagesOf(first); });
  return Text::tr(
             "%1 files of %2 unlabelled pages were joined as time points. If the pages of a file are channels or "
             "slices, set the interleave (--interleave).")
             .arg(files, even ? QString::number(pagesOf(first)) : Text::tr("several")) +
         doubt;
}

/// A file of one time point has a single stamp, so the interval is that from file to file.
std::vector<TimeStamp> stampsOf(const std::vector<PlacedSet>& sets) {
  if (sets.front().sizes[Axis::Time] > 1) return sets.front().stamps;
  std::vector<TimeStamp> stamps;
  int time = 0;
  for (const PlacedSet& set : sets) {
    if (set.place != sets.front().place) continue;
    if (!set.stamps.empty()) stamps.push_back({time, set.stamps.front().milliseconds});
    ++time;
  }
  return stamps;
}

QString titleOf(const QStringList& inputs) {
  const QString first = nameOf(absolutePathOf(inputs.front()));
  return inputs.size() == 1 ? first : Text::tr("%1 and %2 more").arg(first, QString::number(inputs.size() - 1));
}

}  // namespace

InputIndex indexInputs(const QStringList& inputs, const QString& pattern, const IndexLimits& limits) {
  const InputFiles files = resolveInputs(inputs, pattern);
  const bool hasPattern = !pattern.isEmpty();
  QStringList notes;
  std::vector<PlacedSet> sets = openFileSets(files.series, limits, notes);

  InputIndex data;
  MovieInfo& info = data.info = sets.front().info;
  info.name = titleOf(inputs);
  info.inputs = inputs;
  info.notes = notes;
  for (const FileSet& set : sets) {
    for (const FileIndex& index : set.files) info.files << index.path;
    info.files << set.metadataFiles;
    info.notes << set.info.notes;
  }
  info.files.removeDuplicates();
  info.notes = noteWhatIsLeftOut(files, hasPattern, info) + info.notes;
  info.guessedPattern = files.series.guessedPattern;
  if (sets.size() > 1) {
    info.format = Text::tr("%1 series").arg(info.format);
    info.notes << files.series.notes;
  }

  turnSoleAxisIntoTime(sets, !limits.isFull() && sets.size() < files.series.files.size(), hasPattern, info);
  takeInterval(stampsOf(sets), info);
  data.joiningNote = joiningNote(sets, hasPattern);
  const bool namesGiveChannels =
      std::ranges::any_of(sets, [](const PlacedSet& set) { return set.place[Axis::Channel] > 0; });
  joinSets(sets, !namesGiveChannels && (!hasPattern || sets.front().sizes[Axis::Channel] > 1), data);

  info.notes.removeDuplicates();
  if (const qsizetype excess = info.notes.size() - kMaxNotes; excess > 1) {
    info.notes = info.notes.first(kMaxNotes) << Text::tr("There are %1 more notes like these.").arg(excess);
  }
  return data;
}

}  // namespace framepeak::tiff
