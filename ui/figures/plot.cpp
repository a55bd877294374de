#include "ui/figures/plot.h"

#include <QLocale>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/base/csv_text.h"
#include "ui/figures/lettering.h"

namespace framepeak {
namespace {

using Style = PlotSeries::Style;

QString textCell(const QString& text) {
  return QString::fromUtf8(csvCell(text));
}

QString numberCell(const std::vector<double>& values, std::size_t index) {
  if (index >= values.size() || !std::isfinite(values[index])) return {};
  const double value = values[index];
  return QString::number(value, std::abs(value) < 1e15 && value == std::round(value) ? 'f' : 'g',
                         QLocale::FloatingPointShortest);
}

const std::vector<double>& valuesOf(const PlotSeries& series) {
  return series.style == Style::Bars ? series.x : series.y;
}

/// The cells of a plot's table. A row says where a value lies, and then what it is.
class PlotTable {
 public:
  explicit PlotTable(const Plot& plot)
      : plot_(plot),
        hasBins_(anySeries([](const PlotSeries& each) { return each.style == Style::Histogram; })),
        hasSpread_(anySeries([](const PlotSeries& each) { return !each.low.empty(); })) {}

  [[nodiscard]] QStringList placeHeads() const {
    if (!plot_.rows.isEmpty()) return {textCell(plot_.y.title.isEmpty() ? "name" : plot_.y.title)};
    if (hasBins_) return {textCell("from " + plot_.x.label()), textCell("to " + plot_.x.label())};
    return {textCell(plot_.x.label())};
  }
  [[nodiscard]] QStringList place(const PlotSeries& series, std::size_t i) const {
    if (!plot_.rows.isEmpty()) return {textCell(plot_.rows.value(static_cast<qsizetype>(i)))};
    if (hasBins_) return {numberCell(series.x, i), numberCell(series.x, i + (series.style == Style::Histogram))};
    return {numberCell(series.x, i)};
  }
  [[nodiscard]] QStringList valueHeads(const QString& name) const {
    PlotAxis axis = plot_.rows.isEmpty() ? plot_.y : plot_.x;
    if (!name.isEmpty()) axis.title = name;
    if (!hasSpread_) return {textCell(axis.label())};
    return {textCell(axis.label()), textCell("low " + axis.label()), textCell("high " + axis.label())};
  }
  [[nodiscard]] QStringList value(const PlotSeries& series, std::size_t i) const {
    if (!hasSpread_) return {numberCell(valuesOf(series), i)};
    return {numberCell(valuesOf(series), i), numberCell(series.low, i), numberCell(series.high, i)};
  }

 private:
  [[nodiscard]] bool anySeries(bool (*test)(const PlotSeries&)) const {
    return std::ranges::any_of(plot_.series, test);
  }

  const Plot& plot_;
  bool hasBins_;
  bool hasSpread_;
};

}  // namespace

PlotSeries histogramOf(const std::vector<double>& values, const QString& name) {
  PlotSeries series{.name = name, .style = Style::Histogram};
  std::vector<double> finite;
  std::ranges::copy_if(values, std::back_inserter(finite), [](double value) { return std::isfinite(value); });
  if (finite.empty()) return series;

  const auto [low, high] = std::ranges::minmax(finite);
  const double bins = std::clamp(2 * std::sqrt(static_cast<double>(finite.size())), 8.0, 100.0);
  double width = lettering::roundStep(high > low ? (high - low) / bins : std::max(1.0, std::abs(low) / 100));
  // Narrower bins would leave gaps between whole numbers.
  if (std::ranges::all_of(finite, [](double value) { return value == std::round(value); }))
    width = std::max(width, 1.0);
  const double first = std::floor(low / width);
  const auto binOf = [&](double value) { return static_cast<std::size_t>(std::floor(value / width) - first); };
  series.y.resize(binOf(high) + 1);
  for (const double value : finite) ++series.y[binOf(value)];
  for (std::size_t i = 0; i <= series.y.size(); ++i) {
    // Going through text makes 3 times 0.1 the 0.3 that a table should show.
    series.x.push_back(QString::number((first + static_cast<double>(i)) * width, 'g', 15).toDouble());
  }
  return series;
}

QByteArray plotCsv(const Plot& plot) {
  const PlotTable table(plot);
  QByteArray file;
  const auto addRow = [&file](const QStringList& cells) { file += cells.join(',').toUtf8() + '\n'; };
  const auto liesElsewhere = [&](const PlotSeries& each) { return each.x != plot.series.front().x; };

  if (plot.rows.isEmpty() && std::ranges::any_of(plot.series, liesElsewhere)) {
    addRow(QStringList{textCell("series")} + table.placeHeads() + table.valueHeads({}));
    for (const PlotSeries& series : plot.series) {
      for (std::size_t i = 0; i < valuesOf(series).size(); ++i) {
        addRow(QStringList{textCell(series.name)} + table.place(series, i) + table.value(series, i));
      }
    }
    return file;
  }

  QStringList heads = table.placeHeads();
  std::size_t rows = 0;
  for (const PlotSeries& series : plot.series) {
    heads += table.valueHeads(series.name);
    rows = std::max(rows, valuesOf(series).size());
  }
  addRow(heads);
  for (std::size_t i = 0; i < rows; ++i) {
    QStringList cells = table.place(plot.series.front(), i);
    for (const PlotSeries& series : plot.series) cells += table.value(series, i);
    addRow(cells);
  }
  return file;
}

}  // namespace framepeak
