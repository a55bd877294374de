#pragma once

#include "ui/figures/plot.h"

namespace framepeak {

/// Where the values of one axis lie on the canvas.
class PlotScale {
 public:
  struct Tick {
    double value;
    QString text;
  };

  PlotScale() = default;
  /// Spans what `plot` has along x or y.
  PlotScale(const Plot& plot, Qt::Orientation direction);

  /// The places of the low end and of the high end.
  void layOut(double from, double to);
  /// A value that a logarithm cannot show lies at the low end.
  [[nodiscard]] double placeOf(double value) const;
  [[nodiscard]] double valueAt(double place) const;
  [[nodiscard]] bool canShow(double value) const;
  [[nodiscard]] bool contains(double value) const;
  /// Round values that are at least `gap` apart on the canvas.
  [[nodiscard]] std::vector<Tick> ticks(double gap) const;

 private:
  [[nodiscard]] double stretched(double value) const;
  [[nodiscard]] std::vector<double> logTicks(double room) const;

  bool isLog_ = false;
  bool isWhole_ = false;
  double low_ = 0;  // Both ends are logarithms on a logarithmic axis.
  double high_ = 1;
  double from_ = 0;
  double to_ = 1;
};

}  // namespace framepeak
