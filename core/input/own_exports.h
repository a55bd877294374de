#pragma once

#include <QStringList>

#include <vector>

namespace framepeak {

/// Who wrote a TIFF file. Each later one is further from the microscope.
enum class Origin {
  Foreign,
  Sample,    ///< Framepeak's `sample`.
  Filtered,  ///< Framepeak's `filter`.
  Result,    ///< Maps, differences and sums.
};

/// For each path. Of a long series of foreign files with like names, only the ends are opened.
[[nodiscard]] std::vector<Origin> originsOf(const QStringList& paths);

/// Takes out of `paths` what Framepeak wrote beside a movie, and returns it. The files that are closest to the
/// microscope always stay, and so do all up to `alwaysKept`.
QStringList takeOwnExports(QStringList& paths, Origin alwaysKept = Origin::Foreign);

}  // namespace framepeak
