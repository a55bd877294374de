#include "ui/lab/race_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>
#include <array>

#include "core/diagnostics/race_files.h"
#include "core/diagnostics/race_table.h"
#include "ui/dialogs/reports.h"
#include "ui/figure_dialog/plot_view.h"
#include "ui/lab/kernel_editor.h"
#include "ui/lab/race_plots.h"
#include "ui/look.h"
#include "ui/session/session.h"

namespace framepeak {
namespace {

/// The entries of the first dropdown. The last one shows the stages of a run with transfers.
constexpr std::array kMeasures{&RaceRow::kernels, &RaceRow::withTransfer, &RaceRow::resident, &RaceRow::withTransfer};
constexpr int kStages = 3;

/// The data of the second dropdown. From 0 on, it is the bars of that one work.
enum Chart { AgainstWork = -3, AgainstWorkGroups, AllBars };

bool hasLines(const RaceRows& rows, bool acrossWorkGroups) {
  return std::ranges::any_of(groupIntoLines(rows, acrossWorkGroups), [&](const RaceRows& line) {
    const RaceRow& first = line.front();
    const RaceRow& last = line.back();
    return acrossWorkGroups ? first.contestant.options.workGroupSize < last.contestant.options.workGroupSize
                            : first.work.pixels() < last.work.pixels();
  });
}

}  // namespace

RaceView::RaceView(Session& session)
    : session_(session),
      measure_(new QComboBox),
      chart_(new QComboBox),
      save_(look::button(tr("Save results…"),
                         tr("Save all times with the hardware, as a CSV file that others can open here"))),
      plot_(new PlotView(session)),
      rowText_(look::label()),
      source_(look::button(tr("Source"), tr("Read all that was compiled for this row"))),
      notes_(look::dimLabel()) {
  setAccessibleName(tr("Race results"));
  for (int i = 0; i < kStages; ++i) measure_->addItem(measureName(kMeasures[i]));
  measure_->addItem(tr("Stages"));
  look::describe(measure_, tr("What is timed"),
                 tr("The kernels alone, or the whole way from the computer's memory to the results"));
  look::describe(chart_, tr("Chart"), tr("Times can be ranked only among rows that did the same work"));
  chart_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  plot_->setFileName("race");
  plot_->setAccessibleName(tr("Race chart"));
  rowText_->setAccessibleName(tr("About this row"));
  notes_->setAccessibleName(tr("Race notes"));
  for (QLabel* label : {rowText_, notes_}) label->setWordWrap(true);

  auto* controls = new QHBoxLayout;
  controls->addWidget(measure_);
  controls->addWidget(chart_, 10);
  controls->addStretch();
  controls->addWidget(save_);
  auto* about = new QHBoxLayout;
  about->addWidget(rowText_, 1);
  about->addWidget(source_, 0, Qt::AlignTop);
  auto* page = new QWidget;
  auto* parts = new QVBoxLayout(page);
  parts->setContentsMargins({});
  parts->addWidget(plot_, 1);
  parts->addLayout(about);
  parts->addWidget(notes_);
  auto* scroll = new QScrollArea;
  scroll->setWidget(page);
  scroll->setWidgetResizable(true);
  scroll->setFrameShape(QFrame::NoFrame);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addLayout(controls);
  column->addWidget(scroll, 1);

  connect(measure_, &QComboBox::activated, this, &RaceView::draw);
  connect(chart_, &QComboBox::activated, this, [this] {
    wasChartChosen_ = true;
    chosenRow_ = -1;
    draw();
  });
  connect(plot_, &PlotView::rowClicked, this, &RaceView::describeRow);
  connect(source_, &QPushButton::clicked, this, &RaceView::showSource);
  connect(save_, &QPushButton::clicked, this, [this] {
    const QByteArray table = raceCsv(race_);
    const QString path = session_.saver.askPath(this, "race_results", "csv");
    if (!path.isEmpty()) session_.saver.save(path, table);
  });
  setRace({});
}

void RaceView::setPlaceholder(const QString& text) {
  plot_->setPlaceholder(text);
}

void RaceView::setMeasure(RaceMeasure measure) {
  measure_->setCurrentIndex(static_cast<int>(std::ranges::find(kMeasures, measure) - kMeasures.begin()));
  draw();
}

void RaceView::setRace(const Race& race) {
  race_ = race;
  wasChartChosen_ = wasChartChosen_ && !race_.rows.empty();
  chosenRow_ = -1;
  setAccessibleDescription(race_.rows.empty() ? QString() : raceTable(race_.rows));
  save_->setEnabled(!race_.rows.empty());
  offerCharts();
  draw();
}

void RaceView::offerCharts() {
  const QVariant chosen = chart_->currentData();
  const std::vector<RaceRows> groups = groupByWork(race_.rows);
  chart_->clear();
  if (hasLines(race_.rows, false)) chart_->addItem(tr("Time against work"), AgainstWork);
  if (hasLines(race_.rows, true)) chart_->addItem(tr("Time against work-group size"), AgainstWorkGroups);
  if (groups.size() > 1) chart_->addItem(tr("All rows, although their work differs"), AllBars);
  for (int i = 0; i < std::ssize(groups); ++i) chart_->addItem(groups[i].front().work.description(), i);
  if (wasChartChosen_) chart_->setCurrentIndex(std::max(chart_->findData(chosen), 0));
  chart_->setVisible(chart_->count() > 1);
}

void RaceView::draw() {
  const RaceMeasure measure = kMeasures.at(measure_->currentIndex());
  const int chart = chart_->currentData().toInt();
  QStringList notes;
  shown_.clear();
  if (race_.rows.empty()) {
    plot_->setPlot({});
  } else if (chart == AgainstWork || chart == AgainstWorkGroups) {
    plot_->setPlot(linesOf(race_.rows, measure, chart == AgainstWorkGroups));
    notes = overtakingsInWords(race_.rows, measure);
  } else {
    shown_ = chart == AllBars ? race_.rows : groupByWork(race_.rows).at(chart);
    plot_->setPlot(measure_->currentIndex() == kStages ? stagesOf(shown_) : barsOf(shown_, measure));
    notes = workLetters(shown_);
    if (notes.isEmpty()) notes << shown_.front().work.description() + '.';
    if (shown_.front().source.isEmpty() && chart != AllBars) {
      notes.last() += ' ' + tr("A plain one-thread C++ loop takes %1 ms.").arg(shown_.front().plainLoop.text());
    }
  }
  notes_->setText((notes + race_.notes).join('\n'));
  describeRow(chosenRow_);
}

void RaceView::describeRow(int index) {
  chosenRow_ = index < std::ssize(shown_) ? index : -1;
  rowText_->setVisible(!shown_.empty());
  rowText_->setText(tr("Click a bar to learn what limits it."));
  source_->hide();
  if (chosenRow_ < 0) return;
  const RaceRow& row = shown_[chosenRow_];
  rowText_->setText(
      tr("%1. %2 Kernels alone: %3 ms. With transfers: %4 ms. Compiling took %5. The device copies %6 GB/s.")
          .arg(row.label(), row.verdict, row.kernels.text(), row.withTransfer.text(), look::duration(row.compileMs),
               look::value(row.copyRate, 3)));
  source_->setVisible(row.contestant.device.isOpenCl() && row.source.isEmpty());
}

void RaceView::showSource() {
  const Contestant& contestant = shown_.at(chosenRow_).contestant;
  if (!contestant.kernel) return showKernelSource(session_, contestant.options.variant, this);
  auto* page = new QDialog(this);
  auto* text = new KernelEditor;
  text->setPlainText(contestant.kernel->text);
  text->setReadOnly(true);
  (new QVBoxLayout(page))->addWidget(text);
  page->setWindowTitle(contestant.options.variant);
  page->setAttribute(Qt::WA_DeleteOnClose);
  look::resizeWithinScreen(page, {980, 640});
  page->show();
}

}  // namespace framepeak
