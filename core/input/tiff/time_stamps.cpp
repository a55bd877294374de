#include "core/input/tiff/time_stamps.h"

#include <cmath>

#include "core/input/tiff/dialects/dialects.h"

namespace framepeak::tiff {
namespace {

constexpr int kMostStamps = 33;
/// A mean interval that is further than this share from the usual one deserves a note.
constexpr double kUneven = 0.1;

double intervalBetween(const TimeStamp& first, const TimeStamp& last) {
  return (last.milliseconds - first.milliseconds) / 1000 / (last.time - first.time);
}

}  // namespace

std::vector<int> spreadBelow(int count) {
  std::vector<int> numbers(std::min(count, kMostStamps));
  for (std::int64_t i = 1; i < std::ssize(numbers); ++i)
    numbers[i] = static_cast<int>(i * (count - 1) / (std::ssize(numbers) - 1));
  return numbers;
}

void stampPages(OpenedFile& file, FileSet& set,
                const std::function<std::optional<double>(const Directory&)>& momentOf) {
  std::vector<std::pair<int, int>> track;  // The page and time point of each plane at the first place.
  for (const PageRun& run : set.runs) {
    Coordinates place = run.start;
    for (int page = run.firstPage; run.file == 0 && page < run.firstPage + run.pages; ++page) {
      if (place.withoutTime() == set.runs.front().start.withoutTime()) {
        track.emplace_back(page, set.timeIsOrder ? static_cast<int>(track.size()) : place[Axis::Time]);
      }
      if (!run.grid.advance(place)) break;
    }
  }
  std::vector<TimeStamp> stamps;
  Directory directory;
  for (const int plane : spreadBelow(static_cast<int>(track.size()))) {
    auto [number, time] = track[plane];
    for (const int thumbnail : file.skipped) number += thumbnail <= number ? 1 : 0;
    if (number >= std::ssize(file.directories) || !file.tags.read(file.directories[number], directory)) continue;
    if (const std::optional<double> moment = momentOf(directory)) stamps.push_back({time, *moment});
  }
  if (stamps.size() > 1 || set.stamps.empty()) set.stamps = std::move(stamps);
}

void takeInterval(std::vector<TimeStamp> stamps, MovieInfo& info) {
  std::erase_if(stamps, [](const TimeStamp& stamp) { return !(std::abs(stamp.milliseconds) < 1e18); });
  std::ranges::stable_sort(stamps, {}, &TimeStamp::time);
  const auto together = [](const TimeStamp& a, const TimeStamp& b) { return a.time == b.time; };
  stamps.erase(std::unique(stamps.begin(), stamps.end(), together), stamps.end());
  if (stamps.size() < 2) return;

  // Over a quarter of the movie, the jitter of a computer's clock evens out. A late start or a pause falls into too few
  // of these stretches to move their median.
  const std::size_t span = std::max<std::size_t>(1, stamps.size() / 4);
  std::vector<double> intervals;
  for (std::size_t i = span; i < stamps.size(); ++i) intervals.push_back(intervalBetween(stamps[i - span], stamps[i]));
  std::ranges::sort(intervals);
  const auto usual = seconds((intervals[intervals.size() / 2] + intervals[(intervals.size() - 1) / 2]) / 2, "s");
  if (!usual) return;
  info.frameIntervalSeconds = usual;
  if (const double mean = intervalBetween(stamps.front(), stamps.back()); std::abs(mean / *usual - 1) > kUneven) {
    info.notes
        << Text::tr("The frames of %1 are unevenly spaced, %2 s apart on average. Times count the usual %3 s a frame.")
               .arg(info.name, QString::number(mean, 'g', 3), QString::number(*usual, 'g', 3));
  }
}

}  // namespace framepeak::tiff
