// Every answer with its error, and the plot behind the one that is picked. Behind the events are their histograms.
#include <QButtonGroup>
#include <QGridLayout>
#include <QLabel>

#include "ui/figures/answer_plots.h"
#include "ui/look.h"
#include "ui/results/answer_button.h"
#include "ui/results/filter_view.h"
#include "ui/results/page_parts.h"
#include "ui/results/result_page.h"

namespace framepeak {
namespace {

class AnswersPage final : public ResultPage {
 public:
  explicit AnswersPage(Session& session) : ResultPage(session) {
    constexpr int kRows = kQuantities / 2;
    auto* list = new QWidget;
    auto* grid = new QGridLayout(list);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    for (int i = 0; i < kQuantities; ++i) {
      auto* button = new AnswerButton(static_cast<Quantity>(i));
      picks_->addButton(button, i);
      grid->addWidget(button, i % kRows, i / kRows);
    }
    picks_->button(0)->setChecked(true);
    list->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    for (QWidget* plots : QList<QWidget*>{filter_, plot_}) plots->setMinimumWidth(20 * fontMetrics().height());
    side_ = layOutPage(this, {list, filter_, plot_}, {facts_});
    plot_->hide();

    refreshOn(*picks_, &QButtonGroup::idClicked);
    refreshOn(session.answerer, &Answerer::changed);
    refreshOn(session.wholeRun, &WholeRun::changed);
    refreshOn(session.analysis, &Analysis::unitsChanged);
    refreshOn(session.analysis, &Analysis::settingsChanged);
  }

 private:
  void resizeEvent(QResizeEvent* /*event*/) override { shareWidth(); }

  /// On a narrow screen, the three histograms need the room of the words.
  void shareWidth() { side_->setVisible(filter_->isHidden() || width() > 78 * fontMetrics().height()); }

  void refresh() override {
    const auto& view = session_.answerer.view();
    const auto picked = static_cast<Quantity>(picks_->checkedId());
    for (int i = 0; i < kQuantities; ++i) {
      // Those of other settings must not pass for the present ones.
      const bool isKnown = view && session_.wholeRun.isCurrent();
      static_cast<AnswerButton*>(picks_->button(i))->setAnswer(isKnown ? &view->answers[i] : nullptr);
    }
    const bool showsFilter = picked == Quantity::Events;
    filter_->setVisible(showsFilter);
    plot_->setVisible(!showsFilter);
    shareWidth();
    if (showsFilter) filter_->refresh();
    plot_->setFileName(nameOf(picked));
    plot_->setPlaceholder(view ? Text::tr("There is nothing to plot.")
                               : Text::tr("The answers come when the whole movie is done."));
    plot_->setPlot(view ? plotOf(picked, view->answers) : Plot());
    QString facts = showsFilter ? filterFacts() : view ? factsOf(answerTo(picked, view->answers)) : QString();
    if (const auto& all = session_.wholeRun.unfiltered(); all && all->overview.events().size() < all->found) {
      facts.prepend(
          Text::tr("This is only up to frame %1, since there are too many events to hold. Export has them all. ")
              .arg(all->overview.listedFrames()));
    }
    facts_->setText(facts);
  }

  [[nodiscard]] QString filterFacts() const {
    const auto& all = session_.wholeRun.unfiltered();
    if (!all) return {};
    const std::size_t listed = all->overview.events().size();
    return session_.analysis.filter().bounds.empty()
               ? Text::tr(
                     "Drag the ends of a histogram inwards to leave events out. Every answer, picture and export "
                     "follows.")
               : Text::tr("Left out: %1 of %2 events, drawn in grey.")
                     .arg(look::count(listed - session_.wholeRun.view()->found), look::count(listed));
  }

  [[nodiscard]] static QString factsOf(const Answer& answer) {
    if (!answer.value) return answer.note;
    QStringList facts{meaningOf(answer.quantity)};
    if (answer.error) {
      const QString basis =
          answer.quantity == Quantity::EventsPerSite ? Text::tr("From %1 sites.") : Text::tr("From %1 events.");
      facts << basis.arg(look::count(answer.count));
    }
    if (!answer.note.isEmpty()) facts << answer.note;
    if (answer.unit == "frames") facts << Text::tr("For seconds, give the frame interval.");
    if (answer.unit == "ADU") facts << Text::tr("For photons, give the gain.");
    if (answer.unit == "px") facts << Text::tr("For nm, give the pixel size.");
    return facts.join(' ');
  }

  QButtonGroup* picks_ = new QButtonGroup(this);
  FilterView* filter_ = new FilterView(session_);
  PlotView* plot_ = pagePlot(session_, Text::tr("Plot of the answer"), "answer");
  QLabel* facts_ = factsLabel("answerFacts");
  QWidget* side_ = nullptr;
};

}  // namespace

ResultPage* answersPage(Session& session) {
  return new AnswersPage(session);
}

}  // namespace framepeak
