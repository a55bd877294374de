// How far the specimen has moved in each frame.
#include <QLabel>

#include <algorithm>

#include "ui/results/page_parts.h"
#include "ui/results/result_page.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

class DriftPage final : public ResultPage {
 public:
  explicit DriftPage(Session& session) : ResultPage(session) {
    plot_->setPlaceholder(Text::tr("Measuring the drift…"));
    layOutPage(this, {plot_}, {facts_, buttons_});
    refreshOn(session.wholeRun, &WholeRun::changed);
    refreshOn(session.analysis, &Analysis::unitsChanged);
  }

 private:
  void refresh() override {
    const auto& whole = session_.wholeRun.view();
    const bool isMeasured = whole && whole->settings.molecules.drift && !whole->overview.drift().empty();
    buttons_->setEnabled(isMeasured);
    if (!isMeasured) {
      plot_->setPlot({});
      facts_->clear();
      return;
    }
    const Units& units = session_.analysis.units();
    const Shift start = whole->overview.drift().front();
    std::vector<double> alongX;
    std::vector<double> alongY;
    double furthest = 0;
    for (const Shift shift : whole->overview.drift()) {
      alongX.push_back(units.alongX(shift.x));
      alongY.push_back(units.alongY(shift.y));
      furthest = std::max(furthest, units.lengthOf({start.x, start.y, shift.x, shift.y}));
    }
    plot_->setPlot({.title = Text::tr("Drift"),
                    .x = frameAxis(),
                    .y = {Text::tr("drift"), units.lengthUnit()},
                    .series = {overFrames("x", alongX), overFrames("y", alongY)}});
    facts_->setText(Text::tr("The specimen moved by up to %1. That is taken out of the sum, the table and the exports.")
                        .arg(wording::length(furthest, units)));
  }

  PlotView* plot_ = framePlot(session_, Text::tr("Drift"), "drift");
  QLabel* facts_ = factsLabel("driftFacts");
  QWidget* buttons_ = plotButtons(session_, plot_, "drift");
};

}  // namespace

ResultPage* driftPage(Session& session) {
  return new DriftPage(session);
}

}  // namespace framepeak
