#include "core/input/names/name_fields.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <set>

#include "core/input/folders.h"

namespace framepeak {
namespace {

const QString kAmount = R"(\d+(?:[.,p]\d+)?)";
const QString kUnit = "(?:msec|ms|us|μs|sec(?:ond)?s?|s|min(?:ute)?s?|m|h(?:ou)?rs?|h|days?|d|y)";

/// Blanks out what differs between the files of one movie and means nothing: the wavelength's name that MetaMorph puts
/// after its number, and the unique identifier that plate readers add.
QString stemOf(const QString& path) {
  static const QRegularExpression meaningless(
      R"([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})"
      R"(|_w[1-9]\K(?![\da-f]{8}-[\da-f]{4}-)(?!\d*(?:[stz]\d+)+(?:_|$))\d*[a-z ][^_]*)");
  QString stem = withoutEnding(nameOf(path)).toCaseFolded();
  if (!stem.contains(u"_w") && !stem.contains('-')) return stem;
  for (const QRegularExpressionMatch& match : meaningless.globalMatch(QString(stem))) {
    stem.replace(match.capturedStart(), match.capturedLength(), QString(match.capturedLength(), FileName::kIgnored));
  }
  return stem;
}

double secondsOf(const QString& duration) {
  static const QRegularExpression piece('(' + kAmount + ")(" + kUnit + ")?");
  constexpr double kDay = 86'400;
  constexpr double kYear = 12 * 31 * kDay;
  // By how the unit starts, the longer starts first.
  static const std::vector<std::pair<QString, double>> factors{{"ms", 1e-3}, {"u", 1e-6}, {"μ", 1e-6}, {"s", 1},
                                                               {"m", 60},    {"h", 3600}, {"d", kDay}, {"y", kYear}};
  double seconds = 0;
  double factor = 0;
  for (const QRegularExpressionMatch& match : piece.globalMatch(duration)) {
    const QString unit = match.captured(2);
    if (unit.isEmpty()) {
      factor /= factor == 1 ? 1000 : 60;  // As in 12h30 or 5s250.
    } else if (unit == "m" && factor == kYear) {
      factor /= 12;  // After years, it means months.
    } else {
      factor = std::ranges::find_if(factors, [&](const auto& known) { return unit.startsWith(known.first); })->second;
    }
    seconds += factor * match.captured(1).replace(',', '.').replace('p', '.').toDouble();
  }
  return seconds;
}

/// Fills in the fields of names, one name at a time.
class NameParser {
 public:
  /// Returns what all names of its group share.
  QString parse(FileName& name) {
    kinds.clear();
    if (!name.stem.startsWith(u"img_") || !parseMicroManager(name)) parseAny(name);
    QString shared = folderOf(name.path);
    for (int field = 0; field < std::ssize(kinds); ++field) {
      if (kinds[field] != FieldKind::Fraction)
        shared += name.textBefore(field) + QChar(2 + static_cast<int>(kinds[field]));
    }
    shared += name.stem.mid(name.fields.empty() ? 0 : name.fields.back().end);
    return shared.remove(FileName::kIgnored);
  }

  std::vector<FieldKind> kinds;

 private:
  void add(FileName& name, FieldKind kind, double value, qsizetype start, qsizetype end) {
    kinds.push_back(kind);
    name.fields.push_back({value, static_cast<int>(start), static_cast<int>(end)});
  }
  void add(FileName& name, FieldKind kind, double value, const QRegularExpressionMatch& match, int group) {
    add(name, kind, value, match.capturedStart(group), match.capturedEnd(group));
  }

  /// Micro-Manager 1 writes img_TIME_CHANNEL_SLICE, with the channel spelt out.
  bool parseMicroManager(FileName& name) {
    static const QRegularExpression form(R"(^img_(\d{9})_(.*)_(\d{3})$)");
    const QRegularExpressionMatch match = form.match(name.stem);
    if (!match.hasMatch()) return false;
    const int channel = channels_.value(match.captured(2), static_cast<int>(channels_.size()));
    channels_[match.captured(2)] = channel;
    add(name, FieldKind::Number, match.capturedView(1).toDouble(), match, 1);
    add(name, FieldKind::Letter, channel, match, 2);
    add(name, FieldKind::Number, match.capturedView(3).toDouble(), match, 3);
    return true;
  }

  void parseAny(FileName& name) {
    enum Group { Duration = 1, Letter, Row, Whole, Fraction };
    static const QString pieces = kAmount + kUnit + "(?:[-_]?" + kAmount + kUnit + ")*";
    static const QRegularExpression field(
        "((?:" + pieces + "|(?<![a-z])" + pieces + R"((?:(?<=[hm])\d\d|(?<=s)\d{3}))(?:(?![a-z\d])|(?<=ms)(?=\d))))" +
        R"(|(?:channel|chan|(?<![a-z])(?:ch|camera|cam|position|pos))[-_ ]?([a-h])(?![a-z]))"
        R"(|(?:(?<![a-z\d])|(?<=well))([a-p])(?=\d))"
        // A date, a clock and milliseconds may be written without anything between them.
        R"(|((?:19|20)\d{6}(?=\d{6}(?:\d{3})?(?!\d))|(?<=\d)\d{6}(?=\d{3}(?!\d))|\d+)(?:[.,](\d+))?)");
    for (const QRegularExpressionMatch& match : field.globalMatch(name.stem)) {
      const int group = match.lastCapturedIndex();
      if (group == Duration) {
        add(name, FieldKind::Duration, secondsOf(match.captured(group)), match, group);
      } else if (group == Letter || group == Row) {
        const double letter = match.capturedView(group).front().unicode() - u'a';
        add(name, group == Row ? FieldKind::Row : FieldKind::Letter, letter, match, group);
      } else {
        add(name, FieldKind::Number, match.capturedView(Whole).toDouble(), match, Whole);
        const qsizetype start = group == Fraction ? match.capturedStart(Fraction) : match.capturedEnd();
        add(name, FieldKind::Fraction, match.capturedView(Fraction).toDouble(), start, match.capturedEnd());
      }
    }
  }

  QHash<QString, int> channels_;
};

}  // namespace

QString FileName::textBefore(int field) const {
  const int from = field > 0 ? fields[field - 1].end : 0;
  return stem.mid(from, std::max(0, fields[field].start - from));
}

bool NameGroup::varies(int field) const {
  return std::ranges::any_of(
      names, [&](const FileName& name) { return name.fields[field].value != names.front().fields[field].value; });
}

std::vector<double> NameGroup::values(int field) const {
  std::set<double> seen;
  for (const FileName& name : names) seen.insert(name.fields[field].value);
  return {seen.begin(), seen.end()};
}

std::size_t NameGroup::variety(const std::vector<int>& fields) const {
  std::set<std::vector<double>> seen;
  for (const FileName& name : names) seen.insert(pick(name, fields));
  return seen.size();
}

std::vector<NameGroup> NameGroup::splitBy(const std::vector<int>& fields) && {
  std::vector<NameGroup> groups;
  std::map<std::vector<double>, std::size_t> numbers;
  for (FileName& name : names) {
    const auto [number, isNew] = numbers.emplace(pick(name, fields), groups.size());
    if (isNew) groups.push_back({kinds, {}, isMoment, notes});
    groups[number->second].names.push_back(std::move(name));
  }
  return groups;
}

std::vector<double> pick(const FileName& name, const std::vector<int>& fields) {
  std::vector<double> picked;
  picked.reserve(fields.size());
  for (const int field : fields) picked.push_back(name.fields[field].value);
  return picked;
}

std::vector<NameGroup> groupByFields(const QStringList& paths) {
  std::vector<NameGroup> groups;
  QHash<QString, std::size_t> numbers;
  NameParser parser;
  for (const QString& path : paths) {
    FileName name{path, stemOf(path)};
    const QString shared = parser.parse(name);
    if (!numbers.contains(shared)) {
      numbers[shared] = groups.size();
      groups.push_back({parser.kinds, {}, std::vector<bool>(parser.kinds.size())});
    }
    groups[numbers[shared]].names.push_back(std::move(name));
  }
  return groups;
}

}  // namespace framepeak
