#include "ui/batch/batch_dialog.h"

#include <QDesktopServices>
#include <QDir>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTreeView>
#include <QUrl>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/output/figures/figure_caption.h"
#include "ui/batch/batch_curves.h"
#include "ui/batch/batch_form.h"
#include "ui/batch/batch_offer.h"
#include "ui/batch/batch_table.h"
#include "ui/look.h"
#include "ui/session/session.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

constexpr int kTypingPauseMs = 400;
constexpr int kStepsInMovie = 100;

QString selectionCaption(const Selection& selection) {
  QStringList parts;
  if (selection.channel) parts << Text::tr("channel %1").arg(*selection.channel);
  if (selection.slice) parts << Text::tr("slice %1").arg(*selection.slice);
  if (selection.position) parts << Text::tr("position %1").arg(*selection.position);
  if (selection.interleave > 1) parts << Text::tr("with %1 channels that alternate").arg(selection.interleave);
  return parts.isEmpty() ? QString() : ' ' + Text::tr("Of each movie: %1.").arg(parts.join(", "));
}

QString passedOverNote(const BatchTable& rows) {
  const int files = rows.count(BatchRow::State::PassedOver);
  return files == 0 ? QString()
                    : ' ' + Text::tr("Files in other formats, which are passed over: %1.").arg(look::count(files));
}

}  // namespace

BatchDialog::BatchDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(session),
      form_(new BatchForm),
      settings_(look::dimLabel()),
      rows_(new BatchTable(this)),
      table_(new QTreeView),
      curves_(new BatchCurves(session)),
      status_(look::label()),
      movieProgress_(new QProgressBar),
      wholeProgress_(new QProgressBar),
      showResults_(look::button(tr("Show the results"), tr("Open the folder with summary.csv"))),
      start_(look::button(tr("Start"), tr("Do whatever is missing or outdated"))),
      close_(look::button(tr("Close"), {})) {
  setWindowTitle(tr("Apply these settings to a folder"));
  layOut();
  pause_.setSingleShot(true);
  pause_.setInterval(kTypingPauseMs);
  connect(&pause_, &QTimer::timeout, this, &BatchDialog::listMovies);
  connect(form_, &BatchForm::moviesChanged, this, [this] {
    pause_.start();
    start_->setEnabled(!form_->order().inputs.isEmpty());
  });
  connect(start_, &QPushButton::clicked, this, &BatchDialog::start);
  connect(close_, &QPushButton::clicked, this, &BatchDialog::reject);
  connect(showResults_, &QPushButton::clicked, this,
          [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(listed_.folder)); });
  connect(table_, &QTreeView::clicked, this, &BatchDialog::openMovieAt);
  connect(table_, &QTreeView::activated, this, &BatchDialog::openMovieAt);
  connect(&worker_, &Worker::progressChanged, this, [this] {
    const Progress& progress = worker_.progress();
    if (progress.total > 0) showProgress(static_cast<int>(qint64{kStepsInMovie} * progress.done / progress.total));
  });
  connect(&worker_, &Worker::failed, this,
          [this](const Error& error) { setRunning(false, wording::withoutFlags(error.message())); });
  connect(&session.movie, &MovieOpener::foundSeveral, this, [this](const QString& folder, const QStringList& names) {
    offerBatch(parentWidget(), session_.movie, folder, names, [this, folder] {
      if (!isRunning_) form_->setFolder(folder);
      open();
    });
  });
  connect(&session.movie, &MovieOpener::opening, this, [this] { isOpeningResult_ = false; });
  connect(&session.movie, &MovieOpener::changed, this, &BatchDialog::setUpOpenedMovie);
  connect(&session.analysis, &Analysis::settingsChanged, this, &BatchDialog::showSettings);
  connect(&session.analysis, &Analysis::filterChanged, this, &BatchDialog::showSettings);
  connect(&session.analysis, &Analysis::movieChanged, this, &BatchDialog::showSettings);
}

void BatchDialog::layOut() {
  const int digit = fontMetrics().horizontalAdvance('0');
  look::describe(settings_, tr("Settings of the batch"), tr("Change these in the main window"));
  look::describe(status_, tr("State of the batch"));
  for (QLabel* label : {settings_, status_}) {
    label->setWordWrap(true);
    label->setMinimumWidth(1);  // A long path must not widen the window.
  }
  look::describe(table_, tr("Movies of the batch"));
  table_->setModel(rows_);
  table_->setRootIsDecorated(false);
  table_->setUniformRowHeights(true);
  table_->header()->setDefaultSectionSize(9 * digit);
  table_->setColumnWidth(BatchTable::Name, 18 * digit);
  look::describe(movieProgress_, tr("This movie"));
  look::describe(wholeProgress_, tr("All movies"));

  auto* bars = new QGridLayout;
  for (QProgressBar* bar : {movieProgress_, wholeProgress_}) {
    const int row = bar == movieProgress_ ? 0 : 1;
    bar->setTextVisible(false);
    bar->setFixedHeight(10);
    bars->addWidget(look::dimLabel(bar->accessibleName()), row, 0);
    bars->addWidget(bar, row, 1);
  }
  auto* buttons = new QHBoxLayout;
  buttons->addStretch();
  for (QPushButton* button : {showResults_, start_, close_}) {
    button->setAutoDefault(false);  // Enter on a row opens that movie, and must not start a batch as well.
    buttons->addWidget(button);
  }
  auto* left = new QVBoxLayout;
  // The form scrolls on a small screen, so that the buttons stay in sight.
  auto* scroller = new QScrollArea;
  scroller->setWidget(form_);
  scroller->setWidgetResizable(true);
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setFixedWidth(form_->sizeHint().width() + scroller->verticalScrollBar()->sizeHint().width());
  left->addWidget(scroller, 1);
  left->addWidget(settings_);
  auto* right = new QVBoxLayout;
  right->addWidget(table_, 2);
  right->addWidget(curves_, 3);
  right->addWidget(status_);
  right->addLayout(bars);
  right->addLayout(buttons);
  auto* columns = new QHBoxLayout(this);
  columns->setSpacing(14);
  columns->addLayout(left);
  columns->addLayout(right, 1);
  left->setSpacing(6);
  right->setSpacing(6);
  const QSize wanted(150 * digit, 36 * fontMetrics().height());
  look::resizeWithinScreen(this, wanted);
}

void BatchDialog::open() {
  if (!isVisible()) {
    // One file's own numbers say nothing about the others, but those that the user has typed do.
    form_->setCalibration(session_.analysis.calibration());
    if (const auto& movie = session_.movie.get()) form_->suggestFrom(movie->info());
    showSettings();
    listMovies();
  }
  show();
  raise();
  activateWindow();
}

void BatchDialog::reject() {
  worker_.cancel();
  pause_.stop();
  if (!isRunning_) return QDialog::reject();
  setRunning(false, tr("Cancelled. Start again to do only what is missing."));
}

BatchOrder BatchDialog::order() const {
  BatchOrder order = form_->order();
  const QString pattern = order.selection.pattern;
  if (session_.movie.get()) order.selection = session_.movie.get()->info().selection;
  order.selection.pattern = pattern;
  order.settings = session_.analysis.settings();
  if (const auto& movie = session_.movie.get(); movie && order.settings.findsMolecules()) {
    order.outputs.keep = session_.analysis.filter().converted(session_.analysis.units(),
                                                              unitsOf(movie->info(), order.outputs.calibration));
  }
  return order;
}

void BatchDialog::showSettings() {
  if (isRunning_) return;
  const BatchOrder next = order();
  form_->suggestOutputsFor(next.settings.job);
  settings_->setText(methodCaption(next.settings, next.outputs.keep) + selectionCaption(next.selection));
}

void BatchDialog::listMovies() {
  pause_.stop();
  worker_.cancel();
  listed_ = order();
  finished_ = 0;
  rows_->setRows({});
  showFindings();
  setRunning(false, listed_.inputs.isEmpty() ? tr("Choose a folder of movies.") : tr("Looking for movies…"));
  if (listed_.inputs.isEmpty()) return;
  worker_.post({}, [this, order = listed_](const Worker::Ticket& ticket) {
    ticket.reply([this, rows = listBatch(order, ticket.stop())] {
      rows_->setRows(rows);
      status_->setText(
          tr("Movies: %1. Click one to open it.").arg(look::count(rows_->count(BatchRow::State::Waiting))) +
          passedOverNote(*rows_));
    });
  });
}

void BatchDialog::start() {
  pause_.stop();
  worker_.cancel();
  listed_ = order();
  finished_ = 0;
  setRunning(true, tr("Looking for movies…"));
  worker_.post({}, [this, order = listed_, setup = session_.analysis.setup()](const Worker::Ticket& ticket) {
    std::optional<Engine> engine;
    const RunControl shown = ticket.control();
    runBatch(order,
             [&](const Movie&, int) -> Engine& { return engine.emplace(setup.backends->create(setup.device, {})); },
             {.stop = ticket.stop(),
              .waiting = [&](const QString& reason) { ticket.reply([this, reason] { status_->setText(reason); }); },
              .listed =
                  [&](const std::vector<BatchRow>& rows) {
                    ticket.reply([this, rows] {
                      rows_->setRows(rows);
                      showProgress(0);
                    });
                  },
              .progress = [&](int /*movie*/, int done, int total) { shown.progress(done, total); },
              .finished = [&](int number,
                              const BatchRow& row) { ticket.reply([this, number, row] { finishRow(number, row); }); }});
    ticket.reply([this] {
      using enum BatchRow::State;
      setRunning(false,
                 tr("%1 done, %2 up to date, %3 failed. The figures are in %4.")
                         .arg(look::count(rows_->count(Done)), look::count(rows_->count(UpToDate)),
                              look::count(rows_->count(Failed)),
                              QDir::toNativeSeparators(QDir(listed_.folder).dirName() + '/' + kBatchSummaryName)) +
                     passedOverNote(*rows_));
    });
  });
}

void BatchDialog::setRunning(bool isRunning, const QString& status) {
  isRunning_ = isRunning;
  status_->setText(status);
  form_->setEnabled(!isRunning);
  start_->setEnabled(!isRunning && !form_->order().inputs.isEmpty());
  close_->setText(isRunning ? tr("Cancel") : tr("Close"));
  close_->setAccessibleName(close_->text());
  showResults_->setEnabled(!listed_.folder.isEmpty() && QFileInfo(listed_.folder).isDir());
  rows_->setRunning(-1);
  movieProgress_->setValue(0);
  wholeProgress_->setRange(0, std::max(1, rows_->rowCount()) * kStepsInMovie);
  wholeProgress_->setValue(finished_ * kStepsInMovie);
  showSettings();
}

void BatchDialog::showProgress(int share) {
  if (!isRunning_ || finished_ >= rows_->rowCount()) return;
  movieProgress_->setValue(share);
  wholeProgress_->setRange(0, rows_->rowCount() * kStepsInMovie);
  // A movie may be passed through again for its figure, but the whole never goes back.
  wholeProgress_->setValue(std::max(wholeProgress_->value(), finished_ * kStepsInMovie + share));
  rows_->setRunning(finished_);
  status_->setText(tr("Movie %1 of %2").arg(look::count(finished_ + 1), look::count(rows_->rowCount())));
}

void BatchDialog::finishRow(int number, const BatchRow& row) {
  rows_->setRow(number, row);
  showFindings();
  finished_ = number + 1;
  showProgress(0);
}

void BatchDialog::showFindings() {
  for (int column = BatchTable::Frames; column < BatchTable::Outcome; ++column) {
    const bool isOfOtherJob = column == BatchTable::Maxima && listed_.settings.findsMolecules();
    table_->setColumnHidden(column, isOfOtherJob || !rows_->isFilled(column));
    if (column < BatchTable::Events || table_->isColumnHidden(column)) continue;
    table_->resizeColumnToContents(column);
    table_->setColumnWidth(column, table_->columnWidth(column) + fontMetrics().height());
  }
  curves_->setRows(rows_->rows(), methodCaption(listed_.settings, listed_.outputs.keep));
}

void BatchDialog::openMovieAt(const QModelIndex& row) {
  const BatchRow& picked = rows_->rows().at(row.row());
  session_.movie.open(picked.inputs, listed_.selection);
  isOpeningResult_ = picked.hasCounts();
}

/// So that the window gives what the movie's row says. Work of the user's own on that movie comes first.
void BatchDialog::setUpOpenedMovie() {
  if (!session_.movie.isWhole() || !std::exchange(isOpeningResult_, false) || session_.work.wasRestored()) return;
  session_.analysis.set(listed_.settings);
  session_.analysis.calibrate(listed_.outputs.calibration);
  session_.analysis.setFilter(listed_.outputs.keep);
}

}  // namespace framepeak
