#include "ui/panels/results_panel.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

#include "ui/panels/maxima_model.h"
#include "ui/panels/messages.h"
#include "ui/session/session.h"
#include "ui/views/timeline.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

/// A label that gives way rather than widen its panel.
QLabel* yieldingLabel(const QString& name) {
  QLabel* label = look::dimLabel();
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  label->setObjectName(name);
  return label;
}

/// `body` under a bold title, with `beside` in the title's line.
QWidget* titled(const QString& title, const QList<QWidget*>& beside, QWidget* body) {
  auto* panel = new QWidget;
  QLabel* label = look::label(title);
  label->setFont(look::bold(panel->font()));
  label->setFixedHeight(label->fontMetrics().height() + 8);
  auto* heading = new QHBoxLayout;
  heading->setSpacing(10);
  heading->addWidget(label);
  for (QWidget* each : beside) {
    each->setMaximumHeight(label->maximumHeight());
    heading->addWidget(each, each == beside.front() ? 1 : 0);
  }
  auto* column = new QVBoxLayout(panel);
  column->setContentsMargins(2, 0, 2, 0);
  column->setSpacing(1);
  column->addLayout(heading);
  column->addWidget(body, 1);
  return panel;
}

}  // namespace

ResultsPanel::ResultsPanel(Session& session) : session_(session) {
  addWidget(makeTimeline());
  addWidget(makeTable());
  addWidget(makeTiming());
  setStretchFactor(0, 1);
  setHandleWidth(10);
  setChildrenCollapsible(false);
  connect(&session_.wholeRun, &WholeRun::changed, this, &ResultsPanel::showRun);
  connect(&session_.wholeRun.worker(), &Worker::progressChanged, this, &ResultsPanel::showRun);
}

void ResultsPanel::resetSizes() {
  const int digit = fontMetrics().horizontalAdvance('0');
  setSizes({100 * digit, 26 * digit, 42 * digit});
}

QWidget* ResultsPanel::makeTimeline() {
  summary_ = yieldingLabel("summary");
  rerun_ = look::button(tr("Analyse the movie"), tr("The last run was stopped; start it again (Ctrl+R)"));
  connect(rerun_, &QPushButton::clicked, this, [this] { session_.wholeRun.start(); });
  return titled(tr("Whole movie"), {summary_, new ProgressStrip(session_.wholeRun.worker()), rerun_},
                new Timeline(session_));
}

QWidget* ResultsPanel::makeTable() {
  auto* table = new QTableView;
  auto* model = new MaximaModel(table);
  look::describe(table, tr("Maxima of this frame"), tr("Click a row to go to that maximum, or a heading to sort"));
  table->setModel(model);
  table->setSelectionBehavior(QTableView::SelectRows);
  table->setSelectionMode(QTableView::SingleSelection);
  table->setTabKeyNavigation(false);
  table->setShowGrid(false);
  table->setAlternatingRowColors(true);
  table->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  table->verticalHeader()->hide();
  table->verticalHeader()->setMinimumSectionSize(1);
  table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 3);
  QHeaderView* header = table->horizontalHeader();
  header->setDefaultSectionSize(6 * fontMetrics().horizontalAdvance('0'));
  header->setStretchLastSection(true);
  header->setHighlightSections(false);
  header->setSortIndicator(2, Qt::DescendingOrder);
  table->setSortingEnabled(true);

  connect(&session_.preview, &Previewer::changed, model, [this, model] { model->setView(session_.preview.view()); });
  connect(table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [this, model](const QItemSelection& rows) {
            if (!rows.isEmpty()) emit maximumPicked(model->pixelIn(rows.front().top()));
          });
  return titled(tr("This frame's maxima"), {}, table);
}

QWidget* ResultsPanel::makeTiming() {
  struct Row {
    QString name, tip;
  };
  const std::array<Row, 7> rows{{
      {tr("Read"), tr("Reading and decoding the frames")},
      {tr("Upload"), tr("Copying the frames to the device")},
      {tr("Kernel"), tr("The computing itself; on OpenCL, as the device's own events report it")},
      {tr("Download"), tr("Fetching the maxima from the device")},
      {tr("Wall time"), tr("From start to finish, with measuring the noise but without compiling; stages may overlap")},
      {tr("Frames/s"), tr("Frames done in a second of wall time")},
      {tr("Compile"), tr("Starting the device and building its kernels, which is needed only once")},
  }};
  auto* body = new QWidget;
  body->setAccessibleName(tr("Timing"));
  auto* grid = new QGridLayout(body);
  grid->setContentsMargins(0, 2, 4, 0);
  grid->setVerticalSpacing(3);
  for (int i = 0; i < static_cast<int>(rows.size()); ++i) {
    QLabel* name = look::dimLabel(rows.at(i).name);
    QLabel* time = times_.at(i) = look::label();
    name->setToolTip(rows.at(i).tip);
    name->setIndent(i < 4 ? 0 : 10);
    time->setObjectName(rows.at(i).name);
    name->setBuddy(time);
    time->setToolTip(rows.at(i).tip);
    time->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    time->setMinimumWidth(fontMetrics().horizontalAdvance("0.000 ms"));
    grid->addWidget(name, i % 4, i / 4 * 2);
    grid->addWidget(time, i % 4, i / 4 * 2 + 1);
  }
  times_[4]->setFont(look::bold(font()));
  timingNote_ = yieldingLabel("timingNote");
  timingNote_->setFont(look::scaled(font(), 0.9));
  grid->addWidget(timingNote_, 4, 0, 1, -1);
  grid->setRowStretch(5, 1);
  timedDevice_ = yieldingLabel("timedDevice");
  return titled(tr("Timing"), {timedDevice_}, body);
}

void ResultsPanel::showRun() {
  const auto& view = session_.wholeRun.view();
  const bool stopped = session_.wholeRun.isStopped();
  rerun_->setVisible(stopped);

  QString summary;
  if (view) {
    const QString maxima = look::count(view->maxima);
    summary = !view->report
                  ? tr("%1 maxima up to frame %2").arg(maxima, QString::number(view->overview.counts().size()))
              : stopped ? tr("%1 maxima in an earlier run").arg(maxima)
                        : tr("%1 maxima").arg(maxima);
    if (view->report && view->report->noise) summary += "  ·  " + wording::noise(*view->report->noise);
  }
  summary_->setText(summary);

  // Times are shown only with the name of the device that made them.
  if (!view || !view->report) {
    for (QLabel* time : times_) time->setText("–");
    timedDevice_->clear();
    timingNote_->clear();
    return;
  }
  const RunReport& report = *view->report;
  const Timing& timing = report.timing;
  const double wall = std::max(timing.total - timing.compile, 1e-3);
  const QStringList texts{look::duration(timing.read),   look::duration(timing.upload),
                          look::duration(timing.kernel), look::duration(timing.download),
                          look::duration(wall),          look::count(qRound64(report.frames.count * 1000.0 / wall)),
                          look::duration(timing.compile)};
  for (int i = 0; i < texts.size(); ++i) times_.at(i)->setText(texts[i]);
  timedDevice_->setText(report.device.name);
  timingNote_->setText(report.wasResident ? tr("The movie was already on the device.")
                                          : tr("One run through the whole movie."));
}

}  // namespace framepeak
