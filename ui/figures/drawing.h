#pragma once

#include <QImage>
#include <QJsonObject>

#include <functional>

#include "core/output/figures/figure_format.h"

namespace framepeak {

/// A page and how to paint it, from which every format is made. Its unit is a hundredth of an inch on paper.
struct Drawing {
  static constexpr double kUnitsPerInch = 100;
  static constexpr double kColumnWidth = 335;  ///< 8.5 cm, one column of a journal.

  QSizeF size;
  /// Paints on white, in the paper's font. `detail` is the pixels for each unit that a picture within should have.
  /// It must not rely on clipping, which SvgPage leaves out.
  std::function<void(QPainter&, double detail)> paint;
  QString title;
  QJsonObject record;

  [[nodiscard]] QSize pixelSize(int width) const;
  /// `width` pixels wide, and marked with its size on paper. Throws Error if memory runs out.
  [[nodiscard]] QImage toImage(int width) const;
  /// A whole PNG, SVG or PDF file that carries the record. Throws Error.
  [[nodiscard]] QByteArray encode(FigureFormat format, int width) const;
  /// The record as one line of JSON that starts with the program's name.
  [[nodiscard]] QByteArray signedRecord() const;
};

}  // namespace framepeak
