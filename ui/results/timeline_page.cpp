// The count of maxima, or the size of the difference, in every frame.
#include <QComboBox>
#include <QLabel>
#include <QListView>

#include <algorithm>
#include <numeric>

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
    layOutPage(this, {plot_}, {quantity_, facts_, buttons_});
    refreshOn(session.wholeRun, &WholeRun::changed);
    refreshOn(*quantity_, &QComboBox::currentIndexChanged);
  }

 private:
  enum Quantity { Count, Total, Rms };

  void refresh() override {
    const auto& view = session_.wholeRun.view();
    buttons_->setEnabled(view != nullptr);
    facts_->clear();
    if (!view) {
      plot_->setPlot({});
      return;
    }
    const bool hasRms = !view->settings.findsMolecules();
    static_cast<QListView*>(quantity_->view())->setRowHidden(Rms, !hasRms);
    if (!hasRms && quantity_->currentIndex() == Rms) return quantity_->setCurrentIndex(Count);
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

  PlotView* plot_ = framePlot(session_, Text::tr("Timeline"), "timeline");
  QComboBox* quantity_ = look::choice(
      {Text::tr("Count in each frame"), Text::tr("Count so far"), Text::tr("RMS of the difference")},
      Text::tr("Quantity"), Text::tr("A peak in both the count and the RMS means that the whole picture jumped"));
  QLabel* facts_ = factsLabel("timelineFacts");
  QWidget* buttons_ = plotButtons(session_, plot_, "timeline");
};

}  // namespace

ResultPage* timelinePage(Session& session) {
  return new TimelinePage(session);
}

}  // namespace framepeak
