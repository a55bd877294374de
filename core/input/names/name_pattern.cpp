#include "core/input/names/name_pattern.h"

#include <QDir>
#include <QRegularExpression>

#include <map>
#include <set>
#include <tuple>

#include "core/base/error.h"
#include "core/input/folders.h"
#include "core/input/names/moments.h"
#include "core/input/names/numbering.h"
#include "core/input/reader.h"
#include "core/input/wildcards.h"

namespace framepeak {
namespace {

/// What a name has in the places of the pattern, as keys that sort in the right order.
struct PatternMatch {
  QString path;
  std::map<Axis, QString> keys;
  QString rest;      ///< What the stars stand for.
  QString timeText;  ///< As the name has it.
};

/// A strict placeholder takes one number or one word. A loose one takes anything, such as a date with its clock.
QString placeholderExpression(Axis axis, int looseness) {
  if (looseness > (axis == Axis::Time ? 1 : 0)) return "([^/]+?)";
  return axis == Axis::Time ? R"((\d+(?:[.,]\d+)??))" : R"(([^\W_]+?))";
}

std::vector<PatternMatch> matchAll(const QStringList& paths, const QString& pattern, int looseness) {
  static const QRegularExpression token(R"(\{[^{}]*\}|\*|[^{*]+|\{)");
  const QString written = QDir::fromNativeSeparators(pattern);
  // A placeholder neither starts nor ends inside a number, unless the pattern spells out the rest of that number.
  const auto edge = [&](qsizetype beside) {
    return beside >= 0 && beside < written.size() && written[beside].isDigit() ? "" : R"((?!(?<=\d)\d))";
  };
  QString text = "(?:^|/)";
  std::vector<std::optional<Axis>> groups;
  for (const QRegularExpressionMatch& piece : token.globalMatch(written)) {
    const QString word = piece.captured();
    if (word.startsWith('{')) {
      const qsizetype axis = QStringList{"{p}", "{z}", "{c}", "{t}"}.indexOf(word.toLower());
      if (axis < 0) {
        throw Error(Text::tr("A pattern knows {t}, {c}, {z}, {p} and *, but not \"%1\".").arg(word),
                    Error::Kind::Usage);
      }
      groups.emplace_back(kAxes[axis]);
      text +=
          edge(piece.capturedStart() - 1) + placeholderExpression(kAxes[axis], looseness) + edge(piece.capturedEnd());
    } else {
      if (word == "*") groups.emplace_back();
      text += wildcardExpression(word);
    }
  }
  const QRegularExpression expression(text + R"((?:(?:\.ome)?\.[a-z]\w{2,3})?$)",
                                      QRegularExpression::CaseInsensitiveOption);

  std::vector<PatternMatch> matches;
  for (const QString& path : paths) {
    const QRegularExpressionMatch found = expression.match(path);
    if (!found.hasMatch()) continue;
    PatternMatch& match = matches.emplace_back(PatternMatch{path, {}, sortKeyOf(path.left(found.capturedStart()))});
    for (int group = 0; group < std::ssize(groups); ++group) {
      const std::optional<Axis> axis = groups[group];
      (axis ? match.keys[*axis] : match.rest) += sortKeyOf(found.captured(group + 1));
      if (axis == Axis::Time) match.timeText += (match.timeText.isEmpty() ? "" : "_") + found.captured(group + 1);
    }
  }
  return matches;
}

/// Reads the text of each `{t}` as a name of its own, so that 0.25 comes before 0.5 and 500ms before 1s. Returns the
/// times if they come down to one number, and whether that is a moment.
std::pair<std::vector<double>, bool> timesOf(const std::vector<PatternMatch>& matches) {
  QStringList texts;
  for (const PatternMatch& match : matches) texts << match.timeText + ".tif";
  std::vector<NameGroup> groups = groupByFields(texts);
  if (groups.size() != 1) return {};
  NameGroup& group = groups.front();
  mergeMoments(group, FieldLabels(group.kinds.size()));
  std::vector<int> varying;
  for (int field = 0; field < group.fieldCount(); ++field) {
    if (group.varies(field)) varying.push_back(field);
  }
  if (varying.size() != 1) return {};
  std::vector<double> times;
  times.reserve(matches.size());
  for (const FileName& name : group.names) times.push_back(name.fields[varying.front()].value);
  return {times, group.isMoment[varying.front()]};
}

FileSeries seriesOf(std::vector<PatternMatch>& matches) {
  for (PatternMatch& match : matches) match.keys.try_emplace(Axis::Time);
  std::ranges::stable_sort(matches, {},
                           [](const PatternMatch& match) { return std::tie(match.keys.at(Axis::Time), match.rest); });
  const auto [times, areMoments] = timesOf(matches);
  std::vector<SeriesEntry> entries;
  entries.reserve(matches.size());
  for (std::size_t i = 0; i < matches.size(); ++i)
    entries.push_back({matches[i].path, {}, times.empty() ? 0 : times[i]});
  for (const Axis axis : kAxesBesideTime) {
    placeByRank(entries, axis, [&](std::size_t i) { return matches[i].keys[axis]; });
  }
  return orderedSeries(std::move(entries), times.empty() ? nullptr : areMoments ? timingNotes : countingNotes);
}

}  // namespace

std::vector<FileSeries> groupByPattern(const QStringList& paths, const QString& pattern) {
  std::vector<PatternMatch> matches;
  for (int looseness = 0; looseness <= 2 && matches.empty(); ++looseness) matches = matchAll(paths, pattern, looseness);
  if (matches.empty()) return {};

  // Where the placeholders do not tell files apart, the stars do: as other movies, or else as the frames of one.
  std::set<std::map<Axis, QString>> places;
  for (const PatternMatch& match : matches) places.insert(match.keys);
  const bool starsSetApart = places.size() < matches.size() &&
                             (matches.front().keys.contains(Axis::Time) || holdsSeveralPages(matches.front().path));
  std::map<QString, std::vector<PatternMatch>> apart;
  for (PatternMatch& match : matches) apart[starsSetApart ? match.rest : QString()].push_back(std::move(match));
  std::vector<FileSeries> all;
  all.reserve(apart.size());
  for (auto& entry : apart) all.push_back(seriesOf(entry.second));
  return all;
}

int depthOfPattern(const QString& pattern) {
  return static_cast<int>(QDir::fromNativeSeparators(pattern).count('/'));
}

}  // namespace framepeak
