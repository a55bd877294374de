#include "core/input/file_series.h"

#include <QHash>
#include <QRegularExpression>

#include <map>
#include <set>

#include "core/base/text.h"
#include "core/input/tiff/file.h"

namespace framepeak {
namespace {

using tiff::nameOf;
using Numbers = std::vector<std::uint64_t>;

constexpr QChar kNumberMark(u'\0');
constexpr int kMaxDigits = 18;
constexpr std::size_t kMoreThanChannels = 5;

struct Name {
  QString path;
  Numbers numbers;
};

/// A name without its ending, and with a number where Micro-Manager 1 and MetaMorph spell out a channel.
QString stemOf(const QString& path, QStringList& channelNames) {
  static const QRegularExpression microManager(R"(^img_(\d{9})_(.*)_(\d{3})$)");
  static const QRegularExpression metaMorph(R"(_w([1-9])\d*[a-z ][^_]*)");
  QString stem = nameOf(path).toLower();
  if (const qsizetype dot = stem.lastIndexOf('.'); dot > 0) stem.truncate(dot);
  if (stem.startsWith(u"img_")) {
    if (const auto match = microManager.match(stem); match.hasMatch()) {
      if (!channelNames.contains(match.captured(2))) channelNames << match.captured(2);
      const QString channel = QString::number(channelNames.indexOf(match.captured(2)));
      return "img_t" + match.captured(1) + "_c" + channel + "_z" + match.captured(3);
    }
  }
  return stem.contains(u"_w") ? stem.replace(metaMorph, R"(_w\1)") : stem;
}

/// Moves the numbers of `stem` to `numbers`, and returns it with a mark in the place of each.
QString takeNumbers(const QString& stem, Numbers& numbers) {
  QString pattern;
  int digits = 0;
  for (const QChar character : stem) {
    if (character < u'0' || character > u'9') {
      pattern += character;
      digits = 0;
      continue;
    }
    if (digits++ % kMaxDigits == 0) {
      pattern += kNumberMark;
      numbers.push_back(0);
    }
    numbers.back() = numbers.back() * 10 + character.digitValue();
  }
  return pattern;
}

/// The axis that the text before a number names, as in `_ch` or `position`.
std::optional<Axis> axisNamedBy(const QString& text) {
  static const QRegularExpression label(
      "(?<![a-z])(?:([psm]|(?:xy|pos|position|stage|site|series|scene|tile|fov|well)[-_ ]?)"
      "|(z|(?:slice|plane)[-_ ]?)"
      "|([cw]|(?:ch|chan|channel|wave|wavelength|cam|camera)[-_ ]?)"
      "|(t|(?:tp|time|timepoint|frame)[-_ ]?))$");
  const int group = label.match(text).lastCapturedIndex();
  return group > 0 ? std::optional(kAxes[group - 1]) : std::nullopt;
}

/// What each number that varies among names of one pattern stands for.
struct Fields {
  std::map<Axis, int> byAxis;  ///< Time has one unless all that vary are labelled otherwise.
  std::vector<int> others;
  bool othersSetSeriesApart = false;  ///< As the cell's number does in `cell2_001.tif`; a time stamp does not.
};

Numbers pick(const Name& name, const std::vector<int>& fields) {
  Numbers picked;
  for (const int field : fields) picked.push_back(name.numbers[field]);
  return picked;
}

/// How many different combinations of `fields` the names have.
std::size_t variety(const std::vector<Name>& names, const std::vector<int>& fields) {
  std::set<Numbers> seen;
  for (const Name& name : names) seen.insert(pick(name, fields));
  return seen.size();
}

/// Which of several unlabelled numbers counts time: the first that tells all files apart, or else the last one,
/// unless that takes as few values as a channel would.
int counterAmong(const std::vector<int>& unlabelled, const std::vector<int>& labelled, const std::vector<Name>& names) {
  if (unlabelled.size() == 1) return unlabelled.front();
  int counter = unlabelled.front();
  for (const int field : unlabelled) {
    std::vector<int> fields = labelled;
    fields.push_back(field);
    if (variety(names, fields) == names.size()) return field;
    if (variety(names, {field}) >= std::min(variety(names, {counter}), kMoreThanChannels)) counter = field;
  }
  return counter;
}

Fields fieldsOf(const QString& pattern, const std::vector<Name>& names) {
  Fields fields;
  std::vector<int> labelled;
  std::vector<int> unlabelled;
  const QStringList texts = pattern.split(kNumberMark);
  for (int field = 0; field < std::ssize(names.front().numbers); ++field) {
    const auto differs = [&](const Name& name) { return name.numbers[field] != names.front().numbers[field]; };
    if (std::none_of(names.begin(), names.end(), differs)) continue;
    const std::optional<Axis> axis = axisNamedBy(texts[field]);
    if (!axis) unlabelled.push_back(field);
    (axis && fields.byAxis.emplace(*axis, field).second ? labelled : fields.others).push_back(field);
  }
  if (!unlabelled.empty() && !fields.byAxis.contains(Axis::Time)) {
    const int counter = counterAmong(unlabelled, labelled, names);
    fields.byAxis[Axis::Time] = counter;
    labelled.push_back(counter);
    std::erase(fields.others, counter);
  }
  fields.othersSetSeriesApart = !fields.others.empty() && variety(names, labelled) < names.size();
  return fields;
}

/// Notes on `names`, which are in order, unless number `field` goes up by one from each to the next.
QStringList numberingNotes(const std::vector<const Name*>& names, int field) {
  const auto stepTo = [&](std::size_t i) { return names[i]->numbers[field] - names[i - 1]->numbers[field]; };
  bool even = names.size() > 2;
  for (std::size_t i = 2; i < names.size(); ++i) even = even && stepTo(i) == stepTo(1);
  QStringList notes;
  for (std::size_t i = 1; i < names.size(); ++i) {
    if (stepTo(i) == 1) continue;
    const QString before = nameOf(names[i - 1]->path);
    const QString after = nameOf(names[i]->path);
    if (stepTo(i) == 0) {
      notes << Text::tr("%1 and %2 have the same number; both are read.").arg(before, after);
    } else if (even) {
      return {Text::tr("The numbering has a gap after every file, as between %1 and %2.").arg(before, after)};
    } else {
      const std::uint64_t first = names[i - 1]->numbers[field] + 1;
      const QString missing =
          stepTo(i) == 2 ? QString::number(first) : Text::tr("%1 to %2").arg(first).arg(names[i]->numbers[field] - 1);
      notes << Text::tr("The numbering has a gap between %1 and %2 (%3 missing); the frames on either side are joined.")
                   .arg(before, after, missing);
    }
  }
  return notes;
}

FileSeries seriesOf(std::vector<Name> names, const Fields& fields) {
  const auto time = fields.byAxis.find(Axis::Time);
  // A sole labelled number can turn out to be time, so its gaps matter too.
  int counter = fields.byAxis.size() == 1 ? fields.byAxis.begin()->second : -1;
  if (time != fields.byAxis.end()) counter = time->second;
  std::stable_sort(names.begin(), names.end(), [&](const Name& a, const Name& b) {
    if (counter >= 0 && a.numbers[counter] != b.numbers[counter]) return a.numbers[counter] < b.numbers[counter];
    return a.numbers < b.numbers;
  });

  FileSeries series;
  for (const Name& name : names) series.files.push_back({name.path});
  for (const Axis axis : kAxesBesideTime) {
    if (!fields.byAxis.contains(axis)) continue;
    const int field = fields.byAxis.at(axis);
    std::map<std::uint64_t, int> ranks;
    for (const Name& name : names) ranks[name.numbers[field]] = 0;
    int next = 0;
    for (auto& rank : ranks) rank.second = next++;
    for (std::size_t i = 0; i < names.size(); ++i) series.files[i].place[axis] = ranks[names[i].numbers[field]];
  }

  if (counter < 0) return series;
  std::map<Coordinates, std::vector<const Name*>> movies;
  for (std::size_t i = 0; i < names.size(); ++i) {
    movies[time != fields.byAxis.end() ? series.files[i].place : Coordinates{}].push_back(&names[i]);
  }
  for (const auto& movie : movies) series.notes << numberingNotes(movie.second, counter);
  if (!fields.others.empty() && !fields.othersSetSeriesApart) {
    series.notes << Text::tr("The names from %1 to %2 differ in more than one number; they are taken for one series.")
                        .arg(nameOf(names.front().path), nameOf(names.back().path));
  }
  return series;
}

}  // namespace

std::vector<FileSeries> groupIntoSeries(const QStringList& paths) {
  QStringList patterns;
  QHash<QString, std::vector<Name>> byPattern;
  QStringList channelNames;
  for (const QString& path : paths) {
    Name name{path};
    const QString pattern =
        path.left(path.lastIndexOf('/') + 1) + takeNumbers(stemOf(path, channelNames), name.numbers);
    std::vector<Name>& names = byPattern[pattern];
    if (names.empty()) patterns << pattern;
    names.push_back(std::move(name));
  }

  std::vector<FileSeries> all;
  for (const QString& pattern : patterns) {
    const Fields fields = fieldsOf(pattern, byPattern[pattern]);
    std::map<Numbers, std::vector<Name>> apart;
    for (Name& name : byPattern[pattern]) {
      apart[fields.othersSetSeriesApart ? pick(name, fields.others) : Numbers{}].push_back(std::move(name));
    }
    for (auto& names : apart) all.push_back(seriesOf(std::move(names.second), fields));
  }
  return all;
}

}  // namespace framepeak
