#include "ui/main_window.h"

#include <QAbstractButton>
#include <QAbstractSlider>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QBoxLayout>
#include <QDragEnterEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>

#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/setting_dialogs.h"
#include "ui/lab/lab_windows.h"
#include "ui/look.h"
#include "ui/panels/frame_bar.h"
#include "ui/panels/messages.h"
#include "ui/panels/results_panel.h"
#include "ui/panels/settings_bar.h"
#include "ui/panels/welcome.h"
#include "ui/views/panes.h"
#include "ui/wording.h"

namespace framepeak {
namespace {

QStringList localFiles(const QMimeData& dropped) {
  QStringList paths;
  for (const QUrl& url : dropped.urls()) {
    if (url.isLocalFile()) paths << url.toLocalFile();
  }
  return paths;
}

}  // namespace

MainWindow::MainWindow(Backends backends) : preferences_(Preferences::load()), session_(std::move(backends)) {
  look::applyTheme(preferences_.theme);
  QApplication::setWindowIcon(QIcon(":/icons/framepeak.png"));
  setAcceptDrops(true);
  layOut();
  exportDialog_ = new ExportDialog(session_, this);
  lab_ = std::make_unique<LabWindows>(session_, this);
  addFileMenu();
  addFrameMenu();
  addViewMenu();
  addAnalysisMenu();
  addDeviceMenu();
  addHelpMenu();

  connect(&session_.movie, &MovieOpener::changed, this, &MainWindow::showMovie);
  connect(&session_.messages, &Messages::failed, this, &MainWindow::showError);
  connect(&session_.devices, &DevicePicker::picked, errors_, &QWidget::hide);
  connect(&session_.wholeRun, &WholeRun::changed, this, &MainWindow::showRunNotes);
  connect(&session_.messages, &Messages::noted, this, [this](const QStringList& notes) { notes_->tell(notes); });
  connect(&session_.messages, &Messages::told, this,
          [this](const QString& text) { statusBar()->showMessage(text, 8000); });
  connect(&session_.messages, &Messages::offered, this,
          [this](const QString& message, const QString& offer, const std::function<void()>& accept) {
            errors_->tell({message}, offer, accept);
          });
  applyPreferences();
  showMovie();
  session_.devices.discover(preferences_.deviceId, preferences_.deviceName);
}

MainWindow::~MainWindow() {
  // The panels refer to the session, which as a member would otherwise go before them.
  session_.analysis.blockSignals(true);
  lab_.reset();
  qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
  delete settingsBar_;
  delete statusBar();
  delete takeCentralWidget();
}

void MainWindow::layOut() {
  addToolBar(settingsBar_ = new SettingsBar(session_));
  connect(settingsBar_, &SettingsBar::maskEditorWanted, this, [this] { editMask(session_, this); });
  setContextMenuPolicy(Qt::NoContextMenu);

  auto* welcome = new Welcome;
  connect(welcome, &Welcome::filesWanted, this, &MainWindow::chooseFiles);
  connect(welcome, &Welcome::folderWanted, this, &MainWindow::chooseFolder);
  connect(welcome, &Welcome::sampleWanted, this, [this](const QString& input) { open({input}); });

  auto* viewer = new QWidget;
  auto* viewerColumn = new QVBoxLayout(viewer);
  viewerColumn->setContentsMargins(0, 0, 0, 0);
  viewerColumn->setSpacing(1);
  viewerColumn->addWidget(panes_ = new Panes(session_), 1);
  viewerColumn->addWidget(frameBar_ = new FrameBar(session_));
  rows_ = new QSplitter(Qt::Vertical);
  rows_->setContentsMargins(6, 2, 6, 0);
  rows_->addWidget(viewer);
  rows_->addWidget(results_ = new ResultsPanel(session_));
  rows_->setStretchFactor(0, 1);
  rows_->setCollapsible(0, false);
  connect(results_, &ResultsPanel::maximumPicked, panes_, &Panes::goTo);

  pages_ = new QStackedWidget;
  pages_->addWidget(welcome);
  pages_->addWidget(rows_);
  setCentralWidget(new QWidget);
  auto* column = new QVBoxLayout(centralWidget());
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(1);
  column->addWidget(errors_ = new Banner(tr("Error"), look::kRed));
  column->addWidget(notes_ = new Banner(tr("Notes"), look::kBlue));
  column->addWidget(pages_, 1);

  for (QAbstractSpinBox* box : findChildren<QAbstractSpinBox*>()) {
    box->setFocusPolicy(Qt::StrongFocus);  // Not by the wheel.
    box->installEventFilter(this);
  }
  layOutStatusBar();
}

void MainWindow::layOutStatusBar() {
  QLabel* readout = look::label();
  readout->setObjectName("readout");
  readout->setIndent(6);
  readout->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  connect(panes_, &Panes::readoutChanged, readout, [this, readout] {
    const bool pointing = panes_->viewport().crosshair().has_value();
    readout->setText(panes_->readout());
    readout->setForegroundRole(pointing ? QPalette::WindowText : QPalette::PlaceholderText);
  });
  statusBar()->setSizeGripEnabled(false);
  statusBar()->setMinimumHeight(fontMetrics().height() + 12);
  statusBar()->addWidget(readout, 1);
  for (Worker* worker : {&session_.movie.worker(), &session_.tracer.worker(), &session_.saver.worker()}) {
    statusBar()->addPermanentWidget(new ProgressStrip(*worker));
  }
  statusBar()->addPermanentWidget(movieFacts_ = look::dimLabel());
  movieFacts_->setContentsMargins(10, 0, 6, 0);
}

void MainWindow::open(const QStringList& inputs) {
  if (inputs.isEmpty()) return;
  errors_->hide();
  session_.movie.open(inputs);
}

void MainWindow::chooseFiles() {
  open(QFileDialog::getOpenFileNames(this, tr("Open a movie"), preferences_.openFolder,
                                     tr("TIFF files (*.tif *.tiff *.TIF *.TIFF *.stk *.btf);;All files (*)")));
}

void MainWindow::chooseFolder() {
  const QString folder =
      QFileDialog::getExistingDirectory(this, tr("Open a folder of frames"), preferences_.openFolder);
  if (!folder.isEmpty()) open({folder});
}

void MainWindow::showMovie() {
  const auto& movie = session_.movie.get();
  setWindowTitle(movie ? QString(movie->info().name).replace("[*]", "[*][*]") + " — Framepeak" : "Framepeak");
  movieFacts_->setText(session_.movie.isWhole() ? wording::movie(*movie) : QString());
  pages_->setCurrentIndex(movie ? 1 : 0);
  (movie ? panes_ : pages_->widget(0))->setFocus();
  enableCommands();
  runNotes_.clear();
  showNotes();
  if (!session_.movie.isWhole() || movie->info().files.isEmpty()) return;
  QStringList paths;
  for (const QString& input : movie->info().inputs) paths << QFileInfo(input).absoluteFilePath();
  preferences_.addRecent(paths);
  preferences_.openFolder = QFileInfo(paths.front()).absolutePath();
}

void MainWindow::showRunNotes() {
  const auto& view = session_.wholeRun.view();
  if (!view || !view->report || view->report->notes == runNotes_) return;
  runNotes_ = view->report->notes;
  showNotes();
}

void MainWindow::showNotes() {
  if (!session_.movie.isWhole()) {
    notes_->hide();
    return;
  }
  const Movie& movie = *session_.movie.get();
  QStringList notes = movie.info().notes + runNotes_;
  if (movie.frameCount() == 1) (void)session_.analysis.settings().fittedTo(movie.shape(), 1, &notes);
  notes.removeDuplicates();
  const QStringList series = session_.movie.series();
  if (series.size() < 2) {
    notes_->tell(notes);
    return;
  }
  notes << tr("This file is one of %1 numbered files in its folder.").arg(look::count(series.size()));
  notes_->tell(notes, tr("Open them all as one movie"), [this, series] { open(series); });
}

void MainWindow::showError(const Error& error) {
  const bool blamesDevice = error.kind() == Error::Kind::Device || error.kind() == Error::Kind::OutOfMemory;
  const bool cpuMayHelp = blamesDevice && session_.devices.current().isOpenCl();
  errors_->tell({error.message()}, cpuMayHelp ? tr("Use the built-in CPU") : QString(),
                [this] { session_.devices.pick(session_.devices.backends().builtInCpu); });
}

void MainWindow::applyPreferences() {
  look::applyTheme(preferences_.theme);
  session_.analysis.set(preferences_.settings);
  session_.saver.setFolder(preferences_.saveFolder);
  rings_->setChecked(preferences_.rings);
  panes_->setRings(preferences_.rings);
  panes_->setSummed(preferences_.summed);
  frameBar_->setRate(preferences_.framesPerSecond);
  if (!restoreGeometry(preferences_.geometry)) {
    resize(QSize(1440, 830).boundedTo(screen()->availableSize() - QSize(0, 30)));
  }
  if (!rows_->restoreState(preferences_.rows)) rows_->setSizes({1000, 1 + 9 * fontMetrics().height()});
  if (!results_->restoreState(preferences_.columns)) results_->resetSizes();
}

void MainWindow::storePreferences() {
  preferences_.settings = session_.analysis.settings();
  if (session_.devices.wasPicked()) {
    preferences_.deviceId = session_.devices.current().id;
    preferences_.deviceName = session_.devices.current().name;
  }
  preferences_.saveFolder = session_.saver.folder();
  preferences_.rings = rings_->isChecked();
  preferences_.summed = panes_->isSummed();
  preferences_.framesPerSecond = frameBar_->rate();
  preferences_.geometry = saveGeometry();
  preferences_.rows = rows_->saveState();
  preferences_.columns = results_->saveState();
  preferences_.save();
}

void MainWindow::resetPreferences() {
  preferences_ = {};
  preferences_.save();
  session_.devices.forgetPick();
  panes_->resetGain();
  applyPreferences();
}

bool MainWindow::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    // A control that was reached with Tab keeps the keys that work it, which otherwise play and step.
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool presses = key == Qt::Key_Space && qobject_cast<QAbstractButton*>(focusWidget());
    const bool slides = (key == Qt::Key_Left || key == Qt::Key_Right) && qobject_cast<QAbstractSlider*>(focusWidget());
    if (presses || slides) {
      event->accept();
      return true;
    }
  }
  return QMainWindow::event(event);
}

bool MainWindow::eventFilter(QObject* box, QEvent* event) {
  // After a click on a number box's arrows, Left and Right should still step through the frames.
  if (event->type() == QEvent::MouseButtonRelease) panes_->setFocus();
  return QMainWindow::eventFilter(box, event);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
  // Enter in a number box hands the keys back to the pictures.
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) panes_->setFocus();
  QMainWindow::keyPressEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (localFiles(*event->mimeData()).isEmpty()) return;
  event->setDropAction(Qt::CopyAction);  // After a move, a file manager would delete the movie.
  event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
  open(localFiles(*event->mimeData()));
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  storePreferences();
  QMainWindow::closeEvent(event);
}

}  // namespace framepeak
