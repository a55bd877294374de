// How bright and how wide the molecules are, and how well they are placed.
#include <algorithm>

#include "ui/look.h"
#include "ui/results/page_parts.h"
#include "ui/results/result_page.h"

namespace framepeak {
namespace {

class HistogramsPage final : public ResultPage {
 public:
  explicit HistogramsPage(Session& session) : ResultPage(session) {
    for (PlotView* plot : {intensity_, width_, uncertainty_}) plot->setPlaceholder(Text::tr("No events so far."));
    layOutPage(this, {intensity_, width_, uncertainty_}, {});
    refreshOn(session.wholeRun, &WholeRun::changed);
    refreshOn(session.analysis, &Analysis::unitsChanged);
  }

 private:
  void refresh() override {
    const Units& units = session_.analysis.units();
    fill(intensity_, {Text::tr("intensity"), units.lightUnit()}, &Event::intensity, units.light(1));
    fill(width_, {Text::tr("width"), units.lengthUnit()}, &Event::width, units.alongX(1));
    fill(uncertainty_, {Text::tr("uncertainty"), units.lengthUnit()}, &Event::uncertainty, units.alongX(1));
  }

  void fill(PlotView* view, const PlotAxis& axis, float Event::*figure, double factor) const {
    std::vector<double> values;
    if (const auto& whole = session_.wholeRun.view()) {
      for (const Event& molecule : whole->overview.events()) values.push_back(molecule.*figure * factor);
    }
    if (values.empty()) {
      view->setPlot({});
      return;
    }
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    const PlotSeries bins = histogramOf(values, Text::tr("events"));
    const double roomForLabel = 1.35 * std::ranges::max(bins.y);
    view->setPlot({.title = Text::tr("%1 of %2 events").arg(view->accessibleName(), look::count(values.size())),
                   .x = axis,
                   .y = {.title = Text::tr("events"), .isWhole = true, .low = 0, .high = roomForLabel},
                   .series = {bins},
                   .markers = {{.x = *middle, .label = Text::tr("median %1").arg(look::value(*middle, 3))}}});
  }

  PlotView* intensity_ = pagePlot(session_, Text::tr("Intensity"), "intensity");
  PlotView* width_ = pagePlot(session_, Text::tr("Width"), "width");
  PlotView* uncertainty_ = pagePlot(session_, Text::tr("Uncertainty"), "uncertainty");
};

}  // namespace

ResultPage* histogramsPage(Session& session) {
  return new HistogramsPage(session);
}

}  // namespace framepeak
