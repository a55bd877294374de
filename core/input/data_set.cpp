#include "core/input/data_set.h"

#include <QDir>
#include <QSet>

#include "core/input/inputs.h"
#include "core/input/tiff/part.h"

namespace framepeak {
namespace {

using tiff::nameOf;
using tiff::Part;
using tiff::Stack;

constexpr int kMostRealChannels = 8;
constexpr qsizetype kMaxNotes = 8;
constexpr qsizetype kMaxNamesInNote = 3;

struct PlacedPart : Part {
  Coordinates place;  ///< From its file's name.
};

/// A few channels in each of several files are real channels. More are likely to be mislabelled time points.
bool mayBePieceOfMovie(const Part& part) {
  return (part.sizes.soleAxis() || part.sizes.product() == 1) &&
         (part.sizes[Axis::Channel] == 1 || part.sizes[Axis::Channel] > kMostRealChannels);
}

/// Why `part` cannot follow `earlier`, or nothing.
QString obstacleToJoining(const Part& part, const std::vector<PlacedPart>& earlier) {
  const Part& first = earlier.front();
  const tiff::PixelFormat& format = part.stacks.front().format;
  if (format != first.stacks.front().format) return tiff::describeMismatch(format, first.stacks.front().format);
  if (part.sizes.withoutTime() == first.sizes.withoutTime()) return {};
  // Pieces of one movie differ in length, but two like stacks in a row have shown that their axis is not time.
  const bool axisIsSettled = earlier.size() > 1 && earlier[1].sizes == first.sizes && first.sizes[Axis::Time] == 1;
  if (!axisIsSettled && mayBePieceOfMovie(first) && mayBePieceOfMovie(part)) return {};
  return Text::tr("It has another number of channels, slices or positions.");
}

/// Opens the files in order, up to the first that does not fit.
std::vector<PlacedPart> openParts(const FileSeries& series, const tiff::Effort& effort, QStringList& notes) {
  std::vector<PlacedPart> parts;
  QSet<QString> takenBySets;
  for (const SeriesFile& file : series.files) {
    if (takenBySets.contains(file.path)) continue;
    Part part;
    QString obstacle;
    try {
      part = tiff::openPart(file.path, effort);
      if (!parts.empty()) obstacle = obstacleToJoining(part, parts);
    } catch (const Error& error) {
      if (parts.empty() || error.kind() == Error::Kind::Cancelled) throw;
      obstacle = error.message();
    }
    if (!obstacle.isEmpty()) {
      notes << Text::tr("Reading stops before %1. %2").arg(nameOf(file.path), obstacle);
      break;
    }
    const Stack::End end = part.stacks.back().end;
    const bool isSet = part.stacks.size() > 1;
    for (std::size_t i = 1; i < part.stacks.size(); ++i) takenBySets << part.stacks[i].path;
    if (!parts.empty()) part.info.palette = {};
    parts.push_back({std::move(part), file.place});
    if (end == Stack::End::Mismatch || end == Stack::End::EffortSpent) break;
    if (!effort.isFull() && (isSet || parts.size() >= effort.files)) break;
  }
  return parts;
}

QString soleAxisNote(Axis axis, const QString& name) {
  return (axis == Axis::Channel ? Text::tr("%1 has channels but no other axis, so they are taken for time points.")
          : axis == Axis::Slice ? Text::tr("%1 has slices but no other axis, so they are taken for time points.")
                                : Text::tr("%1 has positions but no other axis, so they are taken for time points."))
      .arg(name);
}

/// A stack with one axis is a movie, whatever its label; but like stacks in a row are the time points of one.
void turnSoleAxisIntoTime(std::vector<PlacedPart>& parts, bool moreFilesFollow, MovieInfo& info) {
  std::map<Coordinates, int> filesAt;
  Coordinates named = Coordinates::ones();
  bool alike = true;
  for (const PlacedPart& part : parts) {
    Coordinates place = part.place;
    place[Axis::Time] = filesAt[part.place]++;
    named.include(place);
    alike = alike && part.sizes == parts.front().sizes;
  }
  if (alike && (named[Axis::Time] > 1 || moreFilesFollow)) return;

  for (PlacedPart& part : parts) {
    if (parts.size() > 1 && !mayBePieceOfMovie(part)) continue;
    if (const std::optional<Axis> axis = part.sizes.soleAxis(); axis && axis != Axis::Time) {
      part.relabelAsTime(*axis);
      info.notes << soleAxisNote(*axis, info.name);
    }
  }
  if (const std::optional<Axis> axis = named.soleAxis(); axis && alike && parts.front().sizes.product() == 1) {
    for (PlacedPart& part : parts) part.place = {};
    info.notes << soleAxisNote(*axis, info.name);
  }
}

/// Appends each part to those with the same place in their names.
void join(std::vector<PlacedPart>& parts, DataSet& data) {
  std::map<Coordinates, int> timesSoFar;
  for (PlacedPart& part : parts) {
    const int firstTime = timesSoFar[part.place];
    int& endTime = timesSoFar[part.place];
    for (const tiff::Run& run : part.runs) {
      const QString& path = part.stacks[run.stack].path;
      Coordinates inPart = run.start;
      for (int page = run.firstPage; page < run.firstPage + run.pages; ++page) {
        Coordinates place;
        for (const Axis axis : kAxesBesideTime) {
          const double index = 1.0 * part.place[axis] * part.sizes[axis] + inPart[axis];
          tiff::checkPageCount(path, index);
          place[axis] = static_cast<int>(index);
        }
        const int time = firstTime + inPart[Axis::Time];
        tiff::checkPageCount(path, time + 1);
        endTime = std::max(endTime, time + 1);
        data.tracks[place].push_back({time, static_cast<int>(data.stacks.size()) + run.stack, page});
        if (!run.grid.advance(inPart)) break;
      }
    }
    std::move(part.stacks.begin(), part.stacks.end(), std::back_inserter(data.stacks));
  }
}

/// A header may list planes in any order, and even twice.
void sortTracks(DataSet& data) {
  using Plane = DataSet::Plane;
  const auto earlier = [](const Plane& a, const Plane& b) { return a.time < b.time; };
  const auto together = [](const Plane& a, const Plane& b) { return a.time == b.time; };
  for (auto& [place, track] : data.tracks) {
    data.sizes.include(place);
    if (!std::is_sorted(track.begin(), track.end(), earlier)) std::stable_sort(track.begin(), track.end(), earlier);
    if (const auto twin = std::adjacent_find(track.begin(), track.end(), together); twin != track.end()) {
      data.info.notes << Text::tr("%1 repeats time points that were read already; the repeats are left out.")
                             .arg(nameOf(data.stacks[twin[1].stack].path));
      track.erase(std::unique(track.begin(), track.end(), together), track.end());
    }
  }
}

QString joiningNote(const std::vector<PlacedPart>& parts) {
  const auto pagesOf = [](const Part& part) { return part.stacks.front().pages.size(); };
  const auto follows = [&](const PlacedPart& part) { return part.place == parts.front().place; };
  const auto hasPages = [&](const Part& part) { return pagesOf(part) > 1; };
  if (std::none_of(parts.begin() + 1, parts.end(), follows) || std::none_of(parts.begin(), parts.end(), hasPages))
    return {};

  const QString files = QString::number(parts.size());
  const Part& first = parts.front();
  if (first.isLabelled) return Text::tr("%1 files were joined, one after the other in time.").arg(files);
  const bool even =
      std::all_of(parts.begin(), parts.end(), [&](const Part& part) { return pagesOf(part) == pagesOf(first); });
  return Text::tr(
             "%1 files of %2 unlabelled pages were joined as time points. If the pages of a file are channels or "
             "slices, set the interleave (--interleave).")
      .arg(files, even ? QString::number(pagesOf(first)) : Text::tr("several"));
}

QStringList leftOutNote(const QStringList& leftOut, const QStringList& read) {
  if (leftOut.isEmpty()) return {};
  const QSet<QString> taken(read.begin(), read.end());
  QStringList rest;
  std::copy_if(leftOut.begin(), leftOut.end(), std::back_inserter(rest),
               [&](const QString& path) { return !taken.contains(path); });
  if (rest.isEmpty()) return {};
  QStringList names;
  for (const FileSeries& series : groupIntoSeries(rest)) {
    const QString first = nameOf(series.files.front().path);
    names << (series.files.size() == 1 ? first : Text::tr("%1 to %2").arg(first, nameOf(series.files.back().path)));
  }
  if (names.size() > kMaxNamesInNote) names = names.first(kMaxNamesInNote) << Text::tr("and more");
  return {Text::tr("Only the series of %1 is read; left out: %2.").arg(nameOf(read.front()), names.join(", "))};
}

QString titleOf(const QStringList& inputs) {
  const QString first = nameOf(QFileInfo(QDir::cleanPath(inputs.front())).absoluteFilePath());
  return inputs.size() == 1 ? first : Text::tr("%1 and %2 more").arg(first, QString::number(inputs.size() - 1));
}

}  // namespace

DataSet indexInputs(const QStringList& inputs, const tiff::Effort& effort) {
  const InputFiles files = resolveInputs(inputs);
  QStringList notes;
  std::vector<PlacedPart> parts = openParts(files.series, effort, notes);

  DataSet data;
  MovieInfo& info = data.info = parts.front().info;
  info.name = titleOf(inputs);
  info.inputs = inputs;
  info.notes = notes;
  for (const Part& part : parts) {
    for (const Stack& stack : part.stacks) info.files << stack.path;
    info.files << part.metadataFiles;
    info.notes << part.info.notes;
  }
  info.files.removeDuplicates();
  info.notes = leftOutNote(files.leftOut, info.files) + info.notes;
  if (parts.size() > 1) {
    info.format = Text::tr("%1 series").arg(info.format);
    info.notes << files.series.notes;
  }

  turnSoleAxisIntoTime(parts, !effort.isFull() && parts.size() < files.series.files.size(), info);
  data.joiningNote = joiningNote(parts);
  join(parts, data);
  sortTracks(data);

  info.notes.removeDuplicates();
  if (const qsizetype excess = info.notes.size() - kMaxNotes; excess > 1) {
    info.notes = info.notes.first(kMaxNotes) << Text::tr("There are %1 more notes like these.").arg(excess);
  }
  return data;
}

}  // namespace framepeak
