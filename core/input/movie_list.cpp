#include "core/input/movie_list.h"

#include <QFileInfo>
#include <QSet>

#include <algorithm>
#include <map>
#include <optional>

#include "core/base/error.h"
#include "core/input/folder_movies.h"
#include "core/input/folders.h"
#include "core/input/input_files.h"
#include "core/input/names/name_pattern.h"
#include "core/input/own_exports.h"
#include "core/input/reader.h"
#include "core/input/wildcards.h"

namespace framepeak {
namespace {

bool namesSample(const QString& input) {
  return &readerFor(input) == &sampleReader();
}

bool isOfOtherFormat(const QString& path) {
  return !nameOf(path).startsWith('.') && !adviceOnOtherFormat(path).isEmpty();
}

/// A folder's results are no movies, and neither are filtered copies beside their originals.
QStringList withoutExports(const QStringList& paths) {
  const std::vector<Origin> origins = originsOf(paths);
  const bool hasOriginal = std::ranges::any_of(origins, [](Origin origin) { return origin <= Origin::Sample; });
  QStringList kept;
  for (qsizetype i = 0; i < paths.size(); ++i) {
    if (origins[i] <= (hasOriginal ? Origin::Sample : Origin::Filtered)) kept << paths[i];
  }
  return kept;
}

/// Collects movies under their absolute paths.
class MovieFinder {
 public:
  MovieFinder(QString pattern, const QString& outputFolder, std::stop_token stop)
      : pattern_(std::move(pattern)), stop_(std::move(stop)) {
    if (!outputFolder.isEmpty()) outputFolder_ = QFileInfo(absolutePathOf(outputFolder)).canonicalFilePath();
  }

  void addFolder(const QString& folder) {
    throwIfCancelled(stop_);
    const QFileInfo entry(folder);
    if (!entry.isReadable()) return addAlone(folder, folder);
    // Links can lead to one folder twice, or in a circle.
    if (visited_.contains(entry.canonicalFilePath())) return;
    visited_ << entry.canonicalFilePath();
    addFiles(withoutExports(movieFilesIn(folder, depthOfPattern(pattern_))), folder);
    const FolderContents contents = contentsOf(folder);
    for (const QString& file : contents.files) {
      if (isOfOtherFormat(file)) addUnreadable(file);
    }
    for (const QString& subfolder : contents.folders) {
      const bool isOutput = !outputFolder_.isEmpty() && QFileInfo(subfolder).canonicalFilePath() == outputFolder_;
      if (isOutput || nameOf(subfolder).startsWith('.')) continue;
      const std::size_t before = movies.size();
      addFolder(subfolder);
      // Some formats, such as Zarr, are folders.
      if (movies.size() == before && isOfOtherFormat(subfolder)) addUnreadable(subfolder);
    }
  }

  /// `folder` is given if `paths` are all that it holds.
  void addFiles(QStringList paths, const QString& folder = {}) {
    paths.removeIf([&](const QString& path) { return taken_.contains(path); });
    if (paths.isEmpty()) return;
    example = paths.front();
    std::vector<FolderMovie> found;
    if (pattern_.isEmpty()) {
      found = moviesAmong(paths, taken_, stop_);
    } else {
      for (const FileSeries& series : groupByPattern(paths, pattern_))
        found.push_back({series.paths(), series.files.size() > 1});
    }
    for (const FolderMovie& movie : found) {
      for (const QString& path : movie.files) taken_ << path;
      const bool fillsFolder = !folder.isEmpty() && movie.isSeries && movie.files.size() == paths.size();
      movies.push_back(fillsFolder ? ListedMovie{folder, {folder}} : ListedMovie{movie.files.front(), movie.files});
    }
  }

  void addAlone(const QString& name, const QString& input) {
    if (!taken_.contains(name)) movies.push_back({name, {input}});
    taken_ << name;
  }

  void addUnreadable(const QString& path) {
    if (!taken_.contains(path)) movies.push_back({path, {path}, adviceOnOtherFormat(nameOf(path))});
    taken_ << path;
  }

  std::vector<ListedMovie> movies;
  QString example;  ///< Any file that was looked at.

 private:
  QString pattern_;
  QString outputFolder_;
  std::stop_token stop_;
  QSet<QString> visited_;
  QSet<QString> taken_;
};

}  // namespace

std::vector<ListedMovie> listMovies(const QStringList& inputs, const QString& pattern, const QString& outputFolder,
                                    const std::stop_token& stop) {
  MovieFinder finder(pattern, outputFolder, stop);
  const QStringList expanded = expandWildcards(inputs);
  const QString output = outputFolder.isEmpty() ? QString() : absolutePathOf(outputFolder);
  const bool someAreImages = std::ranges::any_of(
      expanded, [](const QString& input) { return looksLikeMovie(input) || QFileInfo(asLocalPath(input)).isDir(); });
  std::map<QString, QStringList> filesByFolder;
  std::optional<QString> root;
  for (const QString& input : expanded) {
    if (namesSample(input)) {
      finder.addAlone(input, input);
      continue;
    }
    const QString path = absolutePathOf(input);
    const QFileInfo entry(path);
    // `*` also catches notes, and on a second run the output folder, which must not change the movies' names.
    const bool isStray = someAreImages && entry.isFile() && !looksLikeMovie(path);
    if (isStray && isOfOtherFormat(path)) finder.addUnreadable(path);
    if (isStray || (expanded.size() > 1 && path == output)) continue;
    const QString folder = entry.isDir() && !path.endsWith('/') ? path + '/' : folderOf(path);
    if (!root) root = folder;
    while (!folder.startsWith(*root)) root = folderOf(root->chopped(1));
    if (entry.isDir()) {
      finder.addFolder(path);
    } else if (entry.isFile() || path.contains(QChar::ReplacementCharacter)) {
      filesByFolder[depthOfPattern(pattern) > 0 ? QString() : folder] << path;
    } else {
      finder.addAlone(path, input);
    }
  }
  for (auto& [folder, paths] : filesByFolder) {
    paths.removeDuplicates();
    takeOwnExports(paths, Origin::Sample);
    finder.addFiles(paths);
  }
  const bool hasNoMovie = std::ranges::none_of(finder.movies, &QString::isEmpty, &ListedMovie::obstacle);
  if (hasNoMovie && !pattern.isEmpty()) refusePattern(pattern, finder.example);
  if (finder.movies.empty()) throw Error(Text::tr("There is no TIFF movie in %1.").arg(inputs.join(", ")));

  std::multimap<QString, ListedMovie> sorted;
  for (ListedMovie& movie : finder.movies) {
    if (root && !namesSample(movie.name))
      movie.name = movie.name.startsWith(*root) ? movie.name.mid(root->size()) : nameOf(movie.name);
    sorted.emplace(sortKeyOf(movie.name) + movie.name, movie);
  }
  std::vector<ListedMovie> movies;
  movies.reserve(sorted.size());
  for (auto& entry : sorted) movies.push_back(std::move(entry.second));
  return movies;
}

std::vector<ListedMovie> separateMoviesIn(const QString& folder, const Movie* opened, const std::stop_token& stop) {
  std::vector<ListedMovie> movies;
  std::ignore = errorFrom([&] { movies = listMovies({folder}, {}, {}, stop); });
  throwIfCancelled(stop);
  // A snapshot beside a movie is no experiment.
  std::erase_if(movies, [](const ListedMovie& movie) {
    const QString& first = movie.inputs.front();
    return !movie.obstacle.isEmpty() ||
           (movie.inputs.size() == 1 && QFileInfo(first).isFile() && !holdsSeveralPages(first));
  });
  if (!opened) return movies;
  // Files that are channels or positions of the opened movie all start with it.
  QSet<QString> starts{absolutePathOf(folder)};
  for (const FileRole& role : opened->info().fileRoles) {
    if (role.times.first == 1) starts << role.path;
  }
  const auto isApart = [&](const ListedMovie& movie) {
    return std::ranges::none_of(movie.inputs, [&](const QString& input) { return starts.contains(input); });
  };
  return movies.size() > 1 && std::ranges::any_of(movies, isApart) ? movies : std::vector<ListedMovie>();
}

}  // namespace framepeak
