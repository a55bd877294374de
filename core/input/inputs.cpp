#include "core/input/inputs.h"

#include <QDir>
#include <QDirIterator>

#include "core/base/error.h"
#include "core/input/movie.h"
#include "core/input/tiff/file.h"

namespace framepeak {
namespace {

using tiff::nameOf;

/// Leaves out notes, logs, MetaMorph's thumbnails and the `._` files that macOS puts beside each file.
bool looksLikeTiff(const QString& path) {
  static const QStringList endings{"tif", "tiff", "stk", "lsm", "btf", "tf2", "tf8"};
  const QString name = nameOf(path).toLower();
  return endings.contains(name.mid(name.lastIndexOf('.') + 1)) && !name.startsWith('.') && !name.contains(u"_thumb_");
}

QStringList tiffFilesIn(const QString& folder) {
  QStringList paths;
  for (QDirIterator entries(folder, QDir::Files); entries.hasNext();) {
    if (const QString path = entries.next(); looksLikeTiff(path)) paths << path;
  }
  paths.sort();
  return paths;
}

QStringList pathsOf(const FileSeries& series) {
  QStringList paths;
  for (const SeriesFile& file : series.files) paths << file.path;
  return paths;
}

/// The longest series of a folder, or all its files if none are numbered.
QStringList chooseFromFolder(const QString& folder, QStringList& leftOut) {
  QStringList paths = tiffFilesIn(folder);
  if (paths.isEmpty()) {
    throw Error((QDir(folder).isReadable()
                     ? Text::tr("The folder %1 holds no TIFF files. Open the subfolder that has them, or convert other "
                                "formats to OME-TIFF with Fiji.")
                     : Text::tr("You have no permission to read the folder %1."))
                    .arg(folder));
  }
  const std::vector<FileSeries> all = groupIntoSeries(paths);
  const auto longest = std::max_element(
      all.begin(), all.end(), [](const FileSeries& a, const FileSeries& b) { return a.files.size() < b.files.size(); });
  if (longest->files.size() == 1 || all.size() == 1) return paths;
  for (auto series = all.begin(); series != all.end(); ++series) {
    if (series != longest) leftOut << pathsOf(*series);
  }
  return pathsOf(*longest);
}

}  // namespace

InputFiles resolveInputs(const QStringList& inputs) {
  if (inputs.isEmpty()) throw Error(Text::tr("Name a TIFF file or a folder to open."), Error::Kind::Usage);
  InputFiles result;
  QStringList paths;
  const bool someAreTiff = std::any_of(inputs.begin(), inputs.end(), looksLikeTiff);
  for (const QString& input : inputs) {
    const QFileInfo entry(input);
    if (!entry.exists()) throw Error(Text::tr("%1 does not exist.").arg(input));
    if (entry.isDir()) {
      paths << chooseFromFolder(entry.absoluteFilePath(), result.leftOut);
    } else if (entry.isFile()) {
      (someAreTiff && !looksLikeTiff(input) ? result.leftOut : paths) << entry.absoluteFilePath();
    } else {
      throw Error(Text::tr("%1 is neither a file nor a folder; a movie cannot be read from a pipe.").arg(input));
    }
  }
  if (paths.size() == 1) {
    result.series.files = {{paths.front()}};
    return result;
  }

  FileSeries& joined = result.series;
  for (const FileSeries& series : groupIntoSeries(paths)) {
    if (!joined.files.empty()) {
      joined.notes << Text::tr("%1 is joined on after %2, though their names are not of one series.")
                          .arg(nameOf(series.files.front().path), nameOf(joined.files.back().path));
    }
    joined.files.insert(joined.files.end(), series.files.begin(), series.files.end());
    joined.notes << series.notes;
  }
  return result;
}

QStringList numberedSeriesOf(const QString& file) {
  const QFileInfo entry(file);
  if (!entry.isFile()) return {};
  for (const FileSeries& series : groupIntoSeries(tiffFilesIn(entry.absolutePath()))) {
    QStringList paths = pathsOf(series);
    if (paths.size() > 1 && paths.contains(entry.absoluteFilePath())) return paths;
  }
  return {};
}

}  // namespace framepeak
