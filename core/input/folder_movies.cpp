#include "core/input/folder_movies.h"

#include <algorithm>

#include "core/input/folders.h"
#include "core/input/names/file_series.h"
#include "core/input/names/spooled_parts.h"
#include "core/input/reader.h"

namespace framepeak {
namespace {

bool differInLastNumberOnly(const QString& a, const QString& b) {
  const auto start = [](const QString& path) { return path.left(path.lastIndexOf('_')); };
  return start(a) == start(b);
}

/// A damaged file among frames is one of them. Among stacks, it is a movie of its own.
void addSeries(const QStringList& paths, const QSet<QString>& damaged, std::vector<FolderMovie>& movies) {
  QStringList lone;
  for (const FileSeries& series : groupIntoSeries(paths)) {
    const QStringList files = series.paths();
    const auto whole = std::ranges::count_if(files, [&](const QString& path) { return !damaged.contains(path); });
    if (whole > 1) {
      movies.push_back({files, true});
    } else {
      lone << files;
    }
  }
  // As when a folder is opened, frames without numbers are one movie if there is nothing else.
  if (movies.empty() && damaged.isEmpty() && lone.size() > 1) return movies.push_back({lone, true});
  for (const QString& path : lone) movies.push_back({{path}});
}

}  // namespace

std::vector<FolderMovie> moviesAmong(QStringList paths, QSet<QString>& taken, const std::stop_token& stop) {
  using Content = Glance::Content;
  sortNaturally(paths);
  std::vector<FolderMovie> movies;
  QStringList frames;
  QSet<QString> damaged;
  for (const Recording& recording : groupIntoRecordings(paths)) {
    const QString& first = recording.parts.front();
    if (taken.contains(first)) continue;
    const auto [content, files] = readerFor(first).glanceAt(first, stop);
    for (const QString& file : files) taken << file;
    if (content == Content::RestOfMovie && !movies.empty() &&
        differInLastNumberOnly(movies.back().files.back(), first)) {
      movies.back().files << recording.parts;
    } else if (recording.parts.size() > 1 || content == Content::Movie || content == Content::RestOfMovie) {
      movies.push_back({recording.parts});
    } else {
      frames << first;
      if (content == Content::Damaged) damaged << first;
    }
  }
  addSeries(frames, damaged, movies);
  return movies;
}

}  // namespace framepeak
