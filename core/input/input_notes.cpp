#include "core/input/input_notes.h"

#include <QSet>

#include "core/base/text.h"
#include "core/input/folders.h"

namespace framepeak {
namespace {

constexpr qsizetype kMaxNamesInNote = 3;

QString shortList(const QStringList& paths) {
  QStringList names;
  for (const FileSeries& series : groupIntoSeries(paths)) {
    const QString first = nameOf(series.files.front().path);
    names << (series.files.size() == 1 ? first : Text::tr("%1 to %2").arg(first, nameOf(series.files.back().path)));
  }
  if (names.size() > kMaxNamesInNote) names = names.first(kMaxNamesInNote) << Text::tr("and more");
  return names.join(", ");
}

}  // namespace

QStringList noteWhatIsLeftOut(const InputFiles& files, bool hasPattern, MovieInfo& info) {
  const QSet<QString> read(info.files.begin(), info.files.end());
  const auto unread = [&](QStringList paths) {
    paths.removeIf([&](const QString& path) { return read.contains(path); });
    info.leftOut << paths;
    return paths;
  };
  // The note on the file at which reading stopped covers these.
  unread(files.series.paths());

  QStringList notes;
  const QString first = nameOf(info.files.front());
  if (const QStringList paths = unread(files.leftOut); !paths.isEmpty()) {
    notes << Text::tr("Only the series of %1 is read; left out: %2.").arg(first, shortList(paths));
    if (!hasPattern) notes.back() += ' ' + Text::tr("To read other files, say what their names mean with --pattern.");
  }
  if (const QStringList paths = unread(files.otherParts); !paths.isEmpty()) {
    notes << Text::tr("%1 seems to be one part of a recording; left out: %2. Open all its files to read it whole.")
                 .arg(first, shortList(paths));
  }
  if (const QStringList paths = unread(files.exports); !paths.isEmpty()) {
    notes << Text::tr("What Framepeak wrote itself is left out: %1.").arg(shortList(paths));
  }
  return notes;
}

}  // namespace framepeak
