#pragma once

#include <QString>

namespace framepeak {

/// A small text file, with `\n` for every line end. Throws an Error that names it and the cause.
[[nodiscard]] QString readTextFile(const QString& path);

}  // namespace framepeak
