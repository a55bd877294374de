#pragma once

#include <QJsonObject>
#include <QStringList>

#include <optional>
#include <vector>

namespace framepeak {

struct PlotAxis {
  QString title;
  QString unit;
  bool isLog = false;
  bool isWhole = false;  ///< Has ticks at whole numbers only, as frames and counts need.
  /// An end that is left open fits the data.
  std::optional<double> low;
  std::optional<double> high;

  /// Such as "distance [nm]".
  [[nodiscard]] QString label() const { return unit.isEmpty() ? title : title + " [" + unit + ']'; }
};

/// Values that are not finite are left out, and break a line.
struct PlotSeries {
  enum class Style {
    Line,
    Dashed,
    Points,
    LineAndPoints,
    Histogram,  ///< `x` has the edges of the bins, and so one value more than `y`.
    Bars,       ///< Horizontal: `x` has a length for each of the plot's `rows`, and `y` is empty.
  };

  QString name;  ///< For the legend and the CSV file.
  Style style = Style::Line;
  std::vector<double> x;
  std::vector<double> y;
  /// Optional: the two ends of each value's spread.
  std::vector<double> low;
  std::vector<double> high;
  QStringList labels;  ///< Optional: a text beside each point or bar.
  /// A place in PlotTheme::colours: blue, red, green, orange, pink, grey. Without it, the series' own place.
  std::optional<int> colour;
};

struct PlotMarker {
  enum class Kind {
    AtX,   ///< An upright line at `x`.
    AtY,   ///< A level line at `y`.
    Span,  ///< A measure from `x` to `xEnd` at the height `y`.
    Tick,  ///< A small triangle above `x`. There may be thousands.
  };

  Kind kind = Kind::AtX;
  double x = 0;
  double y = 0;
  double xEnd = 0;
  QString label;
};

/// A chart as a value, from which the screen, a figure and a CSV file are all made.
struct Plot {
  QString title;
  QString caption;  ///< Under a saved figure: the movie and the settings. The screen leaves it out.
  PlotAxis x;
  PlotAxis y;
  std::vector<PlotSeries> series;
  std::vector<PlotMarker> markers;
  QStringList rows;         ///< The names of the bars, from the top. `y.title` heads them in the CSV file.
  bool isStacked = false;   ///< The bars of a row lie end to end.
  bool hasLegend = true;    ///< Shown once two series have names.
  QJsonObject record;       ///< The settings, which a saved figure carries.
  QString tickName;         ///< What the ticks stand for, in the legend.
  bool isNamedByX = false;  ///< In a low strip, x alone names it, as suits a narrow histogram.
};

/// Counts `values` into bins of one round width.
[[nodiscard]] PlotSeries histogramOf(const std::vector<double>& values, const QString& name = {});

/// Series with the same `x` stand side by side; otherwise a first column names the series of each row.
[[nodiscard]] QByteArray plotCsv(const Plot& plot);

}  // namespace framepeak
