#pragma once

#include <QString>

#include <optional>
#include <vector>

namespace framepeak {

/// The numbers behind a figure, for a plot.
struct Curve {
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> fit;  ///< Empty, or a value for each x. It is NaN where the fit does not apply.
};

/// A figure with its standard error, or the reason why the data cannot give it.
struct Estimate {
  std::optional<double> value;
  std::optional<double> error;  ///< A plain count has none.
  std::size_t count = 0;        ///< How many events, sites or frames it rests on.
  QString note;                 ///< Sentences for users. With no value, they say why.
  Curve curve;                  ///< It may be there without a value, and then shows what is wrong.

  /// Turns the value and its error into another unit.
  void scale(double factor) {
    if (value) *value *= factor;
    if (error) *error *= factor;
  }
};

}  // namespace framepeak
