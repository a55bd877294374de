#include "core/input/input_files.h"

#include <QDir>
#include <QSet>

#include <algorithm>

#include "core/base/error.h"
#include "core/input/folders.h"
#include "core/input/movie.h"
#include "core/input/names/name_pattern.h"
#include "core/input/names/spooled_parts.h"
#include "core/input/own_exports.h"

namespace framepeak {
namespace {

std::vector<FileSeries> seriesAmong(const QStringList& paths, const QString& pattern, QStringList& leftOut) {
  if (pattern.isEmpty()) return groupIntoSeries(paths);
  std::vector<FileSeries> all = groupByPattern(paths, pattern);
  if (all.empty()) refusePattern(pattern, paths.front());
  QSet<QString> matched;
  for (const FileSeries& series : all) {
    for (const SeriesEntry& file : series.files) matched << file.path;
  }
  for (const QString& path : paths) {
    if (!matched.contains(path)) leftOut << path;
  }
  return all;
}

/// The longest series of a folder, or all its files if none are numbered.
std::vector<FileSeries> chooseFromFolder(const QString& folder, const QString& pattern, InputFiles& result) {
  QStringList paths = movieFilesIn(folder, depthOfPattern(pattern));
  if (paths.isEmpty()) {
    throw Error((QDir(folder).isReadable()
                     ? Text::tr("The folder %1 holds no TIFF files. Open the subfolder that has them, or convert other "
                                "formats to OME-TIFF with Fiji.")
                     : Text::tr("You have no permission to read the folder %1."))
                    .arg(folder));
  }
  // A pattern that fits only exports asks for them.
  QStringList exports = takeOwnExports(paths);
  if (!pattern.isEmpty() && !exports.isEmpty() && groupByPattern(paths, pattern).empty()) std::swap(paths, exports);
  result.exports << exports;

  std::vector<FileSeries> all = seriesAmong(paths, pattern, result.leftOut);
  const auto longest = std::ranges::max_element(all, {}, [](const FileSeries& series) { return series.files.size(); });
  if (longest->files.size() == 1 && pattern.isEmpty()) return all;
  for (auto series = all.begin(); series != all.end(); ++series) {
    if (series != longest) result.leftOut << series->paths();
  }
  return {std::move(*longest)};
}

[[noreturn]] void refuseMissing(const QString& input) {
  refuseUndecodableName(input);
  const bool hasWildcard = input.contains('*') || input.contains('?');
  throw Error(
      (hasWildcard ? Text::tr("%1 does not exist, and matches no file.") : Text::tr("%1 does not exist.")).arg(input));
}

void append(const FileSeries& series, FileSeries& joined) {
  if (joined.files.empty()) {
    joined.guessedPattern = series.guessedPattern;
  } else {
    joined.guessedPattern.clear();
    joined.notes << Text::tr(
                        "%1 is joined on after %2, though their names are not of one series. If they are channels "
                        "or positions, say so with --pattern; if they are separate movies, use a batch.")
                        .arg(nameOf(series.files.front().path), nameOf(joined.files.back().path));
  }
  joined.files.insert(joined.files.end(), series.files.begin(), series.files.end());
  joined.notes << series.notes;
}

}  // namespace

InputFiles resolveInputs(const QStringList& inputs, const QString& pattern) {
  InputFiles result;
  QStringList paths;
  std::vector<FileSeries> all;
  const bool someAreTiff = std::ranges::any_of(inputs, looksLikeMovie);
  for (const QString& input : inputs) {
    const QString path = absolutePathOf(input);
    const QFileInfo entry(asLocalPath(input));
    // A name that is not UTF-8 is refused when its turn comes, like any other file that cannot be read.
    const bool isUndecodable = !entry.exists() && input.contains(QChar::ReplacementCharacter) && inputs.size() > 1;
    if (!entry.exists() && !isUndecodable) refuseMissing(input);
    if (entry.isDir()) {
      all = chooseFromFolder(path, pattern, result);
      for (const FileSeries& series : all) paths << series.paths();
    } else if (entry.isFile() || isUndecodable) {
      (someAreTiff && !looksLikeMovie(input) ? result.leftOut : paths) << path;
    } else {
      throw Error(Text::tr("%1 is neither a file nor a folder; a movie cannot be read from a pipe.").arg(input));
    }
  }
  if (inputs.size() > 1 || all.empty()) {
    result.exports << takeOwnExports(paths, Origin::Sample);
    if (inputs.size() == 1) result.otherParts = partsBeside(paths.front());
    all = seriesAmong(paths, pattern, result.leftOut);
  }
  for (const FileSeries& series : all) append(series, result.series);
  return result;
}

void refusePattern(const QString& pattern, const QString& example) {
  const QString text = Text::tr("No file fits the pattern \"%1\".").arg(pattern);
  throw Error(example.isEmpty() ? text : text + ' ' + Text::tr("The names are like %1.").arg(nameOf(example)),
              Error::Kind::Usage);
}

QStringList numberedSeriesOf(const QString& file) {
  const QString path = absolutePathOf(file);
  if (!QFileInfo(path).isFile()) return {};
  QStringList beside = movieFilesIn(folderOf(path));
  if (const QStringList exports = takeOwnExports(beside); exports.contains(path)) beside = exports;
  const QStringList series = seriesContaining(path, beside);
  return series.size() > 1 ? series : QStringList();
}

}  // namespace framepeak
