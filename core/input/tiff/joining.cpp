#include "core/input/tiff/joining.h"

#include <QHash>

#include <algorithm>

namespace framepeak::tiff {
namespace {

/// The channel for each of a set's own. Where pages name their channels, a later file may start with another one.
std::vector<int> channelNumbers(const FileSet& set, QHash<QString, int>& known) {
  std::vector<int> numbers;
  for (const QString& name : set.channelNames) {
    numbers.push_back(known.value(name, static_cast<int>(known.size())));
    known[name] = numbers.back();
  }
  return numbers;
}

void noteRole(const Coordinates& place, int time, int samples, FileRole& role) {
  const auto widen = [isNew = role.times.last == 0](FileRole::Range& range, int first, int last) {
    range = {isNew ? first : std::min(range.first, first), isNew ? last : std::max(range.last, last)};
  };
  const auto channels = static_cast<int>(std::min<double>(kMaxFrames, 1.0 * place[Axis::Channel] * samples));
  widen(role.times, time + 1, time + 1);
  widen(role.channels, channels + 1, channels + samples);
  widen(role.slices, place[Axis::Slice] + 1, place[Axis::Slice] + 1);
  widen(role.positions, place[Axis::Position] + 1, place[Axis::Position] + 1);
}

/// A header may list planes in any order, and even twice.
void sortTracks(InputIndex& data) {
  using Plane = InputIndex::Plane;
  const auto earlier = [](const Plane& a, const Plane& b) { return a.time < b.time; };
  const auto together = [](const Plane& a, const Plane& b) { return a.time == b.time; };
  for (auto& [place, track] : data.tracks) {
    data.sizes.include(place);
    if (!std::is_sorted(track.begin(), track.end(), earlier)) std::stable_sort(track.begin(), track.end(), earlier);
    if (const auto twin = std::adjacent_find(track.begin(), track.end(), together); twin != track.end()) {
      data.info.notes << Text::tr("%1 repeats time points that were read already; the repeats are left out.")
                             .arg(nameOf(data.files[twin[1].file].path));
      track.erase(std::unique(track.begin(), track.end(), together), track.end());
    }
  }
}

}  // namespace

void joinSets(std::vector<PlacedSet>& sets, bool trustChannelNames, InputIndex& data) {
  std::map<Coordinates, int> timesSoFar;
  QHash<QString, int> channelsByName;
  QList<FileRole>& roles = data.info.fileRoles;
  for (PlacedSet& set : sets) {
    const int firstTime = timesSoFar[set.place];
    int& endTime = timesSoFar[set.place];
    const std::vector<int> channels = trustChannelNames ? channelNumbers(set, channelsByName) : std::vector<int>();
    for (const FileIndex& file : set.files) roles.push_back({file.path, {0, 0}});
    for (const PageRun& run : set.runs) {
      const FileIndex& file = set.files[run.file];
      const int number = static_cast<int>(data.files.size()) + run.file;
      Coordinates inSet = run.start;
      for (int page = run.firstPage; page < run.firstPage + run.pages; ++page) {
        Coordinates place;
        for (const Axis axis : kAxesBesideTime) {
          const double index = 1.0 * set.place[axis] * sets.front().sizes[axis] + inSet[axis];
          checkPageCount(file.path, index);
          place[axis] = static_cast<int>(index);
        }
        if (!channels.empty()) place[Axis::Channel] = channels[inSet[Axis::Channel]];
        InputIndex::Track& track = data.tracks[place];
        const int time = !set.timeIsOrder ? firstTime + inSet[Axis::Time] : track.empty() ? 0 : track.back().time + 1;
        checkPageCount(file.path, time + 1);
        endTime = std::max(endTime, time + 1);
        track.push_back({time, number, page});
        noteRole(place, time, file.format.samples, roles[number]);
        if (!run.grid.advance(inSet)) break;
      }
    }
    std::move(set.files.begin(), set.files.end(), std::back_inserter(data.files));
  }
  roles.removeIf([](const FileRole& role) { return role.times.last == 0; });
  if (data.tracks.empty()) throw Error(Text::tr("%1 holds no frames of a movie.").arg(data.info.name));
  sortTracks(data);
}

}  // namespace framepeak::tiff
