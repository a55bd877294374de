#include "ui/results/results_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

#include "ui/look.h"
#include "ui/panels/messages.h"
#include "ui/results/result_page.h"
#include "ui/wording.h"

namespace framepeak {

ResultsPanel::ResultsPanel(Session& session)
    : session_(session),
      tabs_(new QTabBar),
      summary_(look::label()),
      rerun_(look::button(tr("Analyse the movie"), tr("The last run was stopped; start it again (Ctrl+R)"))),
      keepAll_(look::button(tr("Keep all events"), tr("Take the filter away"))),
      fold_(look::iconButton(look::Glyph::Down, tr("Fold or unfold the results (H)"))),
      pages_(new QStackedWidget) {
  for (const ResultTab& tab : rows_) {
    tabs_->addTab(QString(tab.title).remove('&'));
    pages_->addWidget(tab.page(session));
  }
  look::describe(tabs_, tr("Results"), tr("The number keys pick a tab too"));
  tabs_->setDocumentMode(true);
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  tabs_->setUsesScrollButtons(false);
  summary_->setObjectName("summary");
  summary_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  summary_->setFont(look::bold(font()));

  auto* heading = new QHBoxLayout;
  heading->setSpacing(6);
  heading->addWidget(tabs_);
  heading->addWidget(summary_, 1);
  heading->addWidget(new ProgressStrip(session_.wholeRun.worker()));
  heading->addWidget(rerun_);
  heading->addWidget(keepAll_);
  keepAll_->hide();
  keepAll_->setMaximumHeight(tabs_->sizeHint().height() - 2);
  heading->addWidget(fold_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addLayout(heading);
  column->addWidget(pages_, 1);
  pages_->setFrameShape(QFrame::StyledPanel);
  pages_->setMinimumHeight(pages_->widget(0)->minimumSizeHint().height() + 6);

  connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
    pages_->setCurrentIndex(index);
    emit pageChanged();
  });
  connect(tabs_, &QTabBar::tabBarClicked, this, [this] { setFolded(false); });
  connect(fold_, &QToolButton::clicked, this, [this] { setFolded(page() != nullptr); });
  connect(rerun_, &QPushButton::clicked, this, [this] { session_.wholeRun.start(); });
  connect(keepAll_, &QPushButton::clicked, this, [this] { session_.analysis.setFilter({}); });
  connect(&session_.analysis, &Analysis::settingsChanged, this, &ResultsPanel::offerPages);
  connect(&session_.wholeRun, &WholeRun::changed, this, &ResultsPanel::showSummary);
  connect(&session_.answerer, &Answerer::changed, this, &ResultsPanel::showSummary);
  connect(&session_.wholeRun.worker(), &Worker::progressChanged, this, &ResultsPanel::showSummary);
  offerPages();
}

void ResultsPanel::offerPages() {
  const Settings settings = session_.analysis.fitted();
  if (!rows_[tabs_->currentIndex()].isOffered(settings)) tabs_->setCurrentIndex(indexOf(timelinePage));
  for (int index = 0; index < tabs_->count(); ++index) {
    if (tabs_->isTabVisible(index) == rows_[index].isOffered(settings)) continue;
    tabs_->setTabVisible(index, !tabs_->isTabVisible(index));
    tabs_->updateGeometry();
  }
}

int ResultsPanel::indexOf(PageMaker maker) const {
  return static_cast<int>(std::ranges::find(rows_, maker, &ResultTab::page) - rows_.begin());
}

void ResultsPanel::showPage(PageMaker maker) {
  const int index = indexOf(maker);
  if (!tabs_->isTabVisible(index)) return session_.messages.status(rows_[index].wayThere);
  tabs_->setCurrentIndex(index);
  setFolded(false);
}

PageMaker ResultsPanel::page() const {
  return pages_->isHidden() ? nullptr : rows_[tabs_->currentIndex()].page;
}

void ResultsPanel::setFolded(bool folded) {
  if (folded == pages_->isHidden()) return;
  pages_->setHidden(folded);
  setMaximumHeight(folded ? layout()->minimumSize().height() : QWIDGETSIZE_MAX);
  fold_->setIcon(look::icon(folded ? look::Glyph::Up : look::Glyph::Down));
  emit pageChanged();
}

void ResultsPanel::showSummary() {
  const auto& view = session_.wholeRun.view();
  const bool stopped = session_.wholeRun.isStopped();
  rerun_->setVisible(stopped);
  keepAll_->setVisible(view != session_.wholeRun.unfiltered());
  summary_->setEnabled(session_.wholeRun.isCurrent());
  if (!view) {
    summary_->clear();
    return;
  }
  QString found = counted(view->found, view->settings.job);
  if (const auto& answers = session_.answerer.view(); answers && answers->source == view) {
    const std::optional<double>& sites = answerTo(Quantity::Sites, answers->answers).value;
    if (sites > 1) found = tr("%1 at %2 sites").arg(found, look::count(answers->experiment.map.sites.size()));
  }
  summary_->setText(!view->report ? tr("%1 up to frame %2").arg(found, QString::number(view->overview.counts().size()))
                    : stopped     ? tr("%1 in an earlier run").arg(found)
                    : view->settings.region ? tr("%1 in the region").arg(found)
                                            : tr("%1 in the whole movie").arg(found));
  if (const std::uint64_t leftOut = session_.wholeRun.unfiltered()->found - view->found) {
    summary_->setText(tr("%1; %2 left out by the filter").arg(found, look::count(leftOut)));
  }
}

}  // namespace framepeak
