#pragma once

#include <QFileInfo>
#include <QStringList>

#include "core/base/error.h"

namespace framepeak {

enum class FigureFormat { Png, Svg, Pdf, Gif };

/// In the order of the enumerators.
[[nodiscard]] inline QStringList figureExtensions() {
  return {"png", "svg", "pdf", "gif"};
}

/// Throws a usage Error unless the ending of `path` names a format.
[[nodiscard]] inline FigureFormat figureFormatOf(const QString& path) {
  const qsizetype index = figureExtensions().indexOf(QFileInfo(path).suffix().toLower());
  if (index < 0) {
    throw Error(Text::tr("A figure's name must end in .png, .svg, .pdf or .gif, and \"%1\" does not.").arg(path),
                Error::Kind::Usage);
  }
  return static_cast<FigureFormat>(index);
}

}  // namespace framepeak
