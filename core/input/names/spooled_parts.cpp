#include "core/input/names/spooled_parts.h"

#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/input/folders.h"
#include "core/input/names/numbering.h"
#include "core/input/own_exports.h"
#include "core/input/reader.h"

namespace framepeak {
namespace {

/// Programs start a new part at a set size, so all but the last are about equally large.
constexpr double kLargestSizeRatio = 1.5;

enum SuffixGroup { Whole, Base, PartWord, CopyMark, Plain, Digits };

/// A PartWord says that a file is a part. A CopyMark or a Plain number can also mean a repeat of an experiment.
QRegularExpressionMatch matchSuffix(const QString& stem) {
  static const QRegularExpression suffix(
      R"(^(.*[^-_ .(/])(?:(@|[-_ .](?:file|part|pt)[-_ ]?)|(_x| ?\()|([-_.]))(\d{1,6})\)?$)",
      QRegularExpression::CaseInsensitiveOption);
  return suffix.match(stem);
}

/// Files that add a number to the same name in the same way.
struct Continuations {
  QString base;
  SuffixGroup kind = Plain;
  std::vector<NumberedFile> files;
};

bool continues(const QString& first, const Continuations& rest) {
  if (rest.kind != Plain) {
    // A lone `img_5 (1).tif` among single frames is a copy.
    return rest.files.size() > 1 || holdsSeveralPages(first);
  }
  if (rest.files.front().number > 2) return false;
  const auto sizeOf = [](const QString& path) { return static_cast<double>(QFileInfo(path).size()); };
  const double ratio = sizeOf(rest.files.front().path) / std::max(1.0, sizeOf(first));
  return ratio <= kLargestSizeRatio && (rest.files.size() == 1 || ratio >= 1 / kLargestSizeRatio) &&
         holdsSeveralPages(first);
}

Recording recordingOf(const QString& first, const Continuations& rest) {
  Recording recording;
  std::vector<NumberedFile> numbered = rest.files;
  if (!first.isEmpty()) {
    // Programs count the unnumbered part as 0 or as 1.
    numbered.insert(numbered.begin(), {first, std::min(numbered.front().number - 1, 1.0)});
  }
  for (const NumberedFile& file : numbered) recording.parts << file.path;
  recording.notes = countingNotes(numbered);
  if (rest.kind == Plain || recording.parts[1].contains('(')) {
    recording.notes << Text::tr("%1 is taken to continue %2. If they are separate movies, open one, or use --pattern.")
                           .arg(nameOf(recording.parts[1]), nameOf(recording.parts[0]));
  }
  return recording;
}

}  // namespace

std::vector<Recording> groupIntoRecordings(const QStringList& paths) {
  QHash<QString, QString> byStem;
  std::map<QString, Continuations> bySuffix;
  for (const QString& path : paths) {
    const QString stem = withoutEnding(path);
    byStem[stem] = path;
    const QRegularExpressionMatch match = matchSuffix(stem);
    if (!match.hasMatch()) continue;
    Continuations& rest = bySuffix[stem.left(match.capturedStart(Digits))];
    rest.base = match.captured(Base);
    rest.kind = match.hasCaptured(PartWord) ? PartWord : match.hasCaptured(CopyMark) ? CopyMark : Plain;
    rest.files.push_back({path, match.captured(Digits).toDouble()});
  }

  QHash<QString, Recording> byFirstPart;
  QSet<QString> taken;
  // Longer names come first, so that `a_1.tif` with its own `a_1_X2.tif` does not become a part of `a.tif`.
  // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot read std::views::reverse.
  for (auto entry = bySuffix.rbegin(); entry != bySuffix.rend(); ++entry) {
    Continuations& rest = entry->second;
    const QString first = byStem.value(rest.base);
    if (first.isEmpty() && (rest.kind != PartWord || rest.files.size() < 2)) continue;
    std::ranges::stable_sort(rest.files, {}, &NumberedFile::number);
    if (taken.contains(first) ||
        std::ranges::any_of(rest.files, [&](const NumberedFile& file) { return taken.contains(file.path); }))
      continue;
    if (!(first.isEmpty() ? holdsSeveralPages(rest.files.front().path) : continues(first, rest))) continue;
    const Recording recording = recordingOf(first, rest);
    for (const QString& part : recording.parts) taken << part;
    byFirstPart[recording.parts.front()] = recording;
  }

  std::vector<Recording> recordings;
  for (const QString& path : paths) {
    if (!taken.contains(path)) recordings.push_back({{path}});
    if (byFirstPart.contains(path)) recordings.push_back(byFirstPart.take(path));
  }
  return recordings;
}

QStringList partsBeside(const QString& path) {
  const QString stem = withoutEnding(path);
  const QString ending = path.mid(stem.size());
  QStringList signs;
  for (const char* second :
       {"_X2", "_X1", "@0001", "@1", "(1)", " (1)", "(2)",   " (2)", "-file001", "-file002", "_part1", "_part2",
        "-1",  "-2",  "_1",    "_2", "_01", "_001", "_0001", "-001", "-0001",    ".1",       ".001"}) {
    signs << stem + second;
  }
  QString base = stem;
  if (const QRegularExpressionMatch match = matchSuffix(stem); match.hasMatch()) {
    base = match.captured(Base);
    signs << (match.hasCaptured(PartWord) ? stem : base);
  }
  if (std::ranges::none_of(signs, [&](const QString& sign) { return QFileInfo::exists(sign + ending); })) return {path};

  QStringList paths = movieFilesIn(folderOf(path));
  paths.removeIf([&](const QString& other) { return !other.startsWith(base); });
  takeOwnExports(paths);
  for (const Recording& recording : groupIntoRecordings(paths)) {
    if (recording.parts.contains(path)) return recording.parts;
  }
  return {path};
}

}  // namespace framepeak
