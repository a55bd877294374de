// The count of maxima or events, the size of the difference, or the drift, in every frame.
#include <QComboBox>
#include <QLabel>
#include <QListView>

#include <algorithm>
#include <numeric>
#include <utility>

#include "ui/look.h"
#include "ui/results/page_parts.h"
#include "ui/results/result_page.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

class TimelinePage final : public ResultPage {
 public:
  explicit TimelinePage(Session& session) : ResultPage(session) {
    plot_->setPlaceholder(Text::tr("The movie has not been analysed yet."));
    layOutPage(this, {plot_}, {quantity_, facts_});
    refreshOn(session.wholeRun, &WholeRun::changed);
    refreshOn(session.analysis, &Analysis::unitsChanged);
    refreshOn(*quantity_, &QComboBox::currentIndexChanged);
  }

 private:
  enum Quantity { Count, Total, Rms, Drift };

  void refresh() override {
    const auto& view = session_.wholeRun.view();
    facts_->clear();
    if (!view) {
      plot_->setPlot({});
      return;
    }
    const bool hasRms = !view->settings.findsMolecules();
    static_cast<QListView*>(quantity_->view())->setRowHidden(Rms, !hasRms);
    if (!hasRms && quantity_->currentIndex() == Rms) return quantity_->setCurrentIndex(Count);
    const bool hasDrift = view->settings.molecules.drift;
    static_cast<QListView*>(quantity_->view())->setRowHidden(Drift, !hasDrift);
    if (std::exchange(hadDrift_, hasDrift) != hasDrift) quantity_->setCurrentIndex(hasDrift ? Drift : Count);
    if (quantity_->currentIndex() == Drift) return showDrift(view->overview.drift());
    const QString noun = pluralOf(view->settings.job);
    Plot plot{.x = frameAxis(), .y = {.title = noun, .isWhole = true, .low = 0}};
    plot.x.high = std::max(2, session_.analysis.resultFrames());
    std::vector<double> values(view->overview.counts().begin(), view->overview.counts().end());
    if (quantity_->currentIndex() == Total) {
      std::partial_sum(values.begin(), values.end(), values.begin());
      plot.y.title = Text::tr("%1 so far").arg(noun);
    } else if (quantity_->currentIndex() == Rms) {
      values = view->overview.rms();
      plot.y = {.title = Text::tr("RMS"), .unit = "ADU"};
    }
    plot.title = quantity_->currentText();
    plot.series = {overFrames(plot.y.title, values)};
    plot_->setPlot(std::move(plot));
    QStringList facts{Text::tr("Click the plot to go to a frame.")};
    if (view->report && view->report->noise) facts << Text::tr("Fitted %1").arg(wording::noise(*view->report->noise));
    facts_->setText(facts.join('\n'));
  }

  void showDrift(const std::vector<Shift>& drift) {
    const Units& units = session_.analysis.units();
    std::vector<double> alongX;
    std::vector<double> alongY;
    double furthest = 0;
    for (const Shift shift : drift) {
      alongX.push_back(units.alongX(shift.x));
      alongY.push_back(units.alongY(shift.y));
      furthest = std::max(furthest, units.lengthOf({drift.front().x, drift.front().y, shift.x, shift.y}));
    }
    plot_->setPlot({.title = Text::tr("Drift"),
                    .x = frameAxis(),
                    .y = {Text::tr("drift"), units.lengthUnit()},
                    .series = {overFrames("x", alongX), overFrames("y", alongY)}});
    facts_->setText(Text::tr("The specimen moved by up to %1. That is taken out of the sum, the table and the exports.")
                        .arg(wording::length(furthest, units)));
  }

  PlotView* plot_ = framePlot(session_, Text::tr("Timeline"), "timeline");
  QComboBox* quantity_ = look::choice(
      {Text::tr("Count in each frame"), Text::tr("Count so far"), Text::tr("RMS of the difference"), Text::tr("Drift")},
      Text::tr("Quantity"), Text::tr("A peak in both the count and the RMS means that the whole picture jumped"));
  QLabel* facts_ = factsLabel("timelineFacts");
  bool hadDrift_ = false;
};

}  // namespace

ResultPage* timelinePage(Session& session) {
  return new TimelinePage(session);
}

}  // namespace framepeak
