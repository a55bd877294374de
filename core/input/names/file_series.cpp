#include "core/input/names/file_series.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

#include "core/base/text.h"
#include "core/input/folders.h"
#include "core/input/names/moments.h"
#include "core/input/names/spooled_parts.h"
#include "core/input/reader.h"

namespace framepeak {
namespace {

constexpr std::size_t kMoreThanChannels = 5;

/// What each field that varies among the names of a group stands for.
struct FieldRoles {
  std::map<Axis, std::vector<int>> byAxis;  ///< Time has one, unless all that vary are labelled otherwise.
  std::vector<int> others;
  bool othersSetSeriesApart = false;  ///< As the cell's number does in `cell2_001.tif`; a time stamp does not.
};

/// Which of several unlabelled numbers counts time: the first that tells all files apart, or else the last one,
/// unless that takes as few values as a channel would.
int counterAmong(const std::vector<int>& unlabelled, const std::vector<int>& labelled, const NameGroup& group) {
  if (unlabelled.size() == 1) return unlabelled.front();
  int counter = unlabelled.front();
  for (const int field : unlabelled) {
    std::vector<int> fields = labelled;
    fields.push_back(field);
    if (group.variety(fields) == group.names.size()) return field;
    if (group.variety({field}) >= std::min(group.variety({counter}), kMoreThanChannels)) counter = field;
  }
  return counter;
}

FieldRoles rolesOf(const NameGroup& group, const FieldLabels& labels) {
  FieldRoles roles;
  std::vector<int> labelled;
  std::vector<int> unlabelled;
  for (int field = 0; field < group.fieldCount(); ++field) {
    if (!group.varies(field)) continue;
    const std::optional<Axis> axis = labels[field];
    if (!axis) unlabelled.push_back(field);
    // A well and a site make one position together, as a camera and a filter make one channel.
    const bool hasRoom = axis && (axis == Axis::Position || axis == Axis::Channel || !roles.byAxis.contains(*axis));
    if (axis && hasRoom) roles.byAxis[*axis].push_back(field);
    (hasRoom ? labelled : roles.others).push_back(field);
  }
  if (!unlabelled.empty() && !roles.byAxis.contains(Axis::Time)) {
    const int counter = counterAmong(unlabelled, labelled, group);
    roles.byAxis[Axis::Time] = {counter};
    labelled.push_back(counter);
    std::erase(roles.others, counter);
  }
  roles.othersSetSeriesApart = !roles.others.empty() && group.variety(labelled) < group.names.size();
  return roles;
}

/// The first name, with a placeholder for each field that varies.
QString patternOf(const NameGroup& group, const FieldRoles& roles) {
  std::map<int, QString> marks;
  for (const auto& [axis, fields] : roles.byAxis) {
    for (const int field : fields) marks[field] = QStringList{"{p}", "{z}", "{c}", "{t}"}[static_cast<int>(axis)];
  }
  for (const int field : roles.others) {
    if (!roles.othersSetSeriesApart) marks[field] = "*";
  }
  const FileName& name = group.names.front();
  QString pattern = nameOf(name.path);
  for (qsizetype i = 0; i < name.stem.size(); ++i) {
    if (name.stem[i] == FileName::kIgnored) pattern[i] = FileName::kIgnored;
  }
  // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot read std::views::reverse.
  for (auto mark = marks.rbegin(); mark != marks.rend(); ++mark) {
    pattern.replace(name.fields[mark->first].start, name.fields[mark->first].digits(), mark->second);
  }
  static const QRegularExpression ignored(QString(FileName::kIgnored) + '+');
  return pattern.replace(ignored, "*").replace("{p}{p}", "{p}");
}

FileSeries seriesOf(NameGroup group, const FieldRoles& roles, std::optional<int> well) {
  std::ranges::stable_sort(group.names, [](const FileName& a, const FileName& b) {
    return std::ranges::lexicographical_compare(a.fields, b.fields, {}, &FieldValue::value, &FieldValue::value);
  });
  const bool hasTime = roles.byAxis.contains(Axis::Time);
  // A sole labelled number of single frames turns out to be time, so its gaps matter too.
  const bool isSole = roles.byAxis.size() == 1 && roles.byAxis.begin()->second.size() == 1;
  const int counter = hasTime || isSole ? roles.byAxis.rbegin()->second.front() : -1;

  std::vector<SeriesEntry> entries;
  entries.reserve(group.names.size());
  for (const FileName& name : group.names)
    entries.push_back({name.path, {}, counter < 0 ? 0 : name.fields[counter].value});
  const auto notesOn = counter < 0 ? nullptr : group.isMoment[counter] ? timingNotes : countingNotes;
  QStringList notes = group.notes;
  if (isSole && !hasTime && !holdsSeveralPages(entries.front().path)) notes << orderedSeries(entries, notesOn).notes;
  for (const auto& entry : roles.byAxis) {
    if (entry.first == Axis::Time) continue;
    placeByRank(entries, entry.first, [&](std::size_t i) { return pick(group.names[i], entry.second); });
  }
  FileSeries series = orderedSeries(std::move(entries), notesOn);
  series.notes = notes + series.notes;
  series.guessedPattern = group.names.size() > 1 ? patternOf(group, roles) : QString();

  const QString first = nameOf(series.files.front().path);
  const QString last = nameOf(series.files.back().path);
  if (!roles.others.empty() && !roles.othersSetSeriesApart) {
    series.notes << Text::tr(
                        "The names from %1 to %2 differ in more than one number; they are taken for one series. If "
                        "they are not, say what the numbers mean with --pattern.")
                        .arg(first, last);
  }
  const bool wellVaries = well && (group.varies(*well) || group.varies(*well + 1));
  const bool timeMayBeWell = hasTime && !isSole && counter > 0 && fitsPlate(group, counter - 1);
  if (wellVaries || timeMayBeWell) {
    series.notes << (wellVaries
                         ? Text::tr("The names from %1 to %2 are taken to name wells, each a position of its own. "
                                    "If they do not, say what they mean with --pattern.")
                         : Text::tr("The names from %1 to %2 are taken to count time points. If they name wells, "
                                    "say so with --pattern."))
                        .arg(first, last);
  }
  return series;
}

void addSeriesOf(NameGroup group, std::vector<FileSeries>& all) {
  const std::optional<int> well = findWell(group);
  std::vector<int> letters;
  for (int field = 0; field < group.fieldCount(); ++field) {
    if (group.kinds[field] == FieldKind::Row && field != well && group.varies(field)) letters.push_back(field);
  }
  if (!letters.empty()) {
    for (NameGroup& each : std::move(group).splitBy(letters)) addSeriesOf(std::move(each), all);
    return;
  }
  const FieldLabels labels = labelsOf(group, well);
  if (group.names.size() > 1) mergeMoments(group, labels);
  const FieldRoles roles = rolesOf(group, labels);
  const std::vector<int> keys = roles.othersSetSeriesApart ? roles.others : std::vector<int>();
  std::vector<NameGroup> apart = std::move(group).splitBy(keys);
  std::ranges::sort(apart, {}, [&](const NameGroup& each) { return pick(each.names.front(), keys); });
  for (NameGroup& each : apart) all.push_back(seriesOf(std::move(each), roles, well));
}

/// A recording in parts is a whole movie, so another at the same place, such as `run2` after `run1`, is not joined on.
void addWithParts(const FileSeries& series, const QHash<QString, Recording>& split, std::vector<FileSeries>& all) {
  std::vector<FileSeries> apart;
  std::map<Coordinates, std::size_t> seen;
  for (const SeriesEntry& file : series.files) {
    const std::size_t number = seen[file.place]++;
    if (number == apart.size()) apart.emplace_back();
    const Recording recording = split.value(file.path, {{file.path}});
    for (const QString& part : recording.parts) apart[number].files.push_back({part, file.place});
    apart[number].notes << recording.notes;
  }
  if (apart.size() == 1) apart.front().notes << series.notes;
  all.insert(all.end(), apart.begin(), apart.end());
}

}  // namespace

QStringList FileSeries::paths() const {
  QStringList all;
  for (const SeriesEntry& file : files) all << file.path;
  return all;
}

QStringList seriesContaining(const QString& path, const QStringList& paths) {
  for (const FileSeries& series : groupIntoSeries(paths)) {
    if (QStringList files = series.paths(); files.contains(path)) return files;
  }
  return {path};
}

FileSeries orderedSeries(std::vector<SeriesEntry> entries, QStringList (*notesOn)(const std::vector<NumberedFile>&)) {
  std::ranges::stable_sort(entries, {}, &SeriesEntry::number);
  FileSeries series{std::move(entries)};
  if (!notesOn) return series;
  std::map<Coordinates, std::vector<NumberedFile>> movies;
  for (const SeriesEntry& file : series.files) movies[file.place].push_back({file.path, file.number});
  for (const auto& movie : movies) series.notes << notesOn(movie.second);
  return series;
}

std::vector<FileSeries> groupIntoSeries(const QStringList& paths) {
  QStringList firstParts;
  QHash<QString, Recording> split;
  for (const Recording& recording : groupIntoRecordings(paths)) {
    firstParts << recording.parts.front();
    if (recording.parts.size() > 1) split[recording.parts.front()] = recording;
  }
  std::vector<FileSeries> named;
  for (NameGroup& group : groupByFields(firstParts)) addSeriesOf(std::move(group), named);

  std::vector<FileSeries> all;
  for (FileSeries& series : named) {
    if (std::ranges::any_of(series.files, [&](const SeriesEntry& file) { return split.contains(file.path); })) {
      addWithParts(series, split, all);
    } else {
      all.push_back(std::move(series));
    }
  }
  return all;
}

}  // namespace framepeak
