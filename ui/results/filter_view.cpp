#include "ui/results/filter_view.h"

#include <QBoxLayout>

#include "core/analysis/statistics.h"
#include "ui/look.h"
#include "ui/results/page_parts.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

std::vector<double> valuesOf(const MovieView& view, const EventColumn& column, const Units& units) {
  std::vector<double> values;
  values.reserve(view.overview.events().size());
  for (const Event& event : view.overview.events()) values.push_back(column.value(event, units));
  return values;
}

/// So that a bound can be quoted in a report.
double rounded(double bound) {
  return std::isfinite(bound) ? QString::number(bound, 'g', 3).toDouble() : bound;
}

}  // namespace

FilterView::FilterView(Session& session) : session_(session) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  for (const auto& [name, title] : {std::pair("intensity", Text::tr("intensity")),
                                    {"sigma", Text::tr("width")},
                                    {"uncertainty", Text::tr("uncertainty")}}) {
    const EventColumn* column = &eventColumn(name);
    PlotView* view = pagePlot(session, Text::tr("Histogram of the %1").arg(title), name);
    view->setPlaceholder(Text::tr("No events so far."));
    view->setToolTip(Text::tr("Drag an end inwards to leave events out"));
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    row->addWidget(view);
    histograms_.push_back({column, title, view});
    connect(view, &PlotView::boundsDragged, this, [this, column](PlotView::Bounds bounds) {
      EventFilter filter = session_.analysis.filter();
      filter.replace({column, rounded(bounds.low), rounded(bounds.high)});
      session_.analysis.setFilter(filter);
    });
  }
}

void FilterView::refresh() {
  for (const Histogram& histogram : histograms_) fill(histogram);
}

void FilterView::fill(const Histogram& histogram) const {
  constexpr int kGrey = 5;
  const auto& all = session_.wholeRun.unfiltered();
  if (!all || all->overview.events().empty()) return histogram.view->setPlot({});
  const Units& units = session_.analysis.units();
  const EventColumn& column = *histogram.column;

  // A few wild values would squeeze all others into one bin.
  std::vector<double> values = valuesOf(*all, column, units);
  const double most = 1.3 * valueAtShare(values, 0.99);
  std::erase_if(values, [=](double value) { return value > most; });
  PlotSeries every = histogramOf(values, Text::tr("all"));
  if (every.y.empty()) return histogram.view->setPlot({});
  PlotSeries kept{.name = Text::tr("kept"),
                  .style = every.style,
                  .x = every.x,
                  .y = std::vector<double>(every.y.size()),
                  .colour = 0};
  for (const double value : valuesOf(*session_.wholeRun.view(), column, units)) {
    const std::size_t bin = std::ranges::upper_bound(kept.x, value) - kept.x.begin() - 1;
    if (value <= most && bin < kept.y.size()) ++kept.y[bin];
  }

  Plot plot{.title = Text::tr("The events' %1").arg(histogram.title),
            .x = {.title = histogram.title,
                  .unit = column.measure == EventColumn::Measure::Light ? units.lightUnit() : units.lengthUnit(),
                  .low = kept.x.front(),
                  .high = kept.x.back()},
            .y = {.title = Text::tr("events"), .isWhole = true, .low = 0, .high = 1.25 * std::ranges::max(every.y)},
            .series = {kept},
            .hasLegend = false,
            .isNamedByX = true};
  if (kept.y != every.y) {
    every.colour = kGrey;
    plot.series.insert(plot.series.begin(), every);
  }
  const ColumnBounds bounds = session_.analysis.filter().boundsOf(column);
  if (std::isfinite(bounds.low)) plot.markers.push_back({.x = bounds.low, .label = "≥ " + look::value(bounds.low, 3)});
  if (std::isfinite(bounds.high))
    plot.markers.push_back({.x = bounds.high, .label = "≤ " + look::value(bounds.high, 3)});
  histogram.view->setBounds(PlotView::Bounds{bounds.low, bounds.high});
  histogram.view->setPlot(std::move(plot));
}

}  // namespace framepeak
