#pragma once

#include <QString>

namespace framepeak {

enum class FileKind { Table, Json, Tiff, Png, Gif, Pdf, Svg, Other };

/// What an output may replace.
enum class Replace {
  OwnOnly,   ///< A table or JSON file of the same kind, or a picture of the same kind that Framepeak wrote.
  Anything,  ///< The user has said so. Inputs are still safe.
};

[[nodiscard]] FileKind kindByEnding(const QString& path);
[[nodiscard]] bool isPngPath(const QString& path);
[[nodiscard]] bool isTiffPath(const QString& path);
/// Throws a usage Error unless isTiffPath().
void requireTiffPath(const QString& path);

/// Throws a WouldReplace Error unless the file at `path` is empty, or could be an earlier output of `kind`.
void requireReplaceable(const QString& path, FileKind kind);

}  // namespace framepeak
