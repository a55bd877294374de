#pragma once

#include <QStringList>

namespace framepeak {

/// What a folder holds, as sorted paths that start with the folder's.
struct FolderContents {
  QStringList files;
  QStringList folders;
};

/// Unlike QDir, it keeps names that are not UTF-8, spelt with U+FFFD, so that no frame goes missing without a word.
[[nodiscard]] FolderContents contentsOf(const QString& folder);

/// Leaves out notes, logs, thumbnails, previews and hidden files, such as the `._` files of macOS.
[[nodiscard]] bool looksLikeMovie(const QString& path);

/// The movies' files that lie `depth` levels of subfolders below `folder`.
[[nodiscard]] QStringList movieFilesIn(const QString& folder, int depth = 0);

/// Throws Error if `path` cannot be found because a name in it is not UTF-8, which is all that Qt can spell.
void refuseUndecodableName(const QString& path);

/// Keeps Qt from taking a name that starts with a colon for one of its built-in resources.
[[nodiscard]] QString asLocalPath(const QString& path);
[[nodiscard]] QString absolutePathOf(const QString& path);

/// How messages name a file: without its folder.
[[nodiscard]] QString nameOf(const QString& path);
/// The rest of the path, with its last slash.
[[nodiscard]] QString folderOf(const QString& path);
/// The path without its ending, such as `.tif` or `.ome.tif`.
[[nodiscard]] QString withoutEnding(const QString& path);

/// Text that sorts with its numbers in order, `a2` before `a10`, whatever its case.
[[nodiscard]] QString sortKeyOf(const QString& text);
void sortNaturally(QStringList& paths);

}  // namespace framepeak
