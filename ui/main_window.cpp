#include "ui/main_window.h"

#include <QAbstractButton>
#include <QAbstractSlider>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QDragEnterEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMimeData>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>

#include "core/input/reader.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/lab/lab_windows.h"
#include "ui/look.h"
#include "ui/panels/calibration_form.h"
#include "ui/panels/frame_bar.h"
#include "ui/panels/main_bar.h"
#include "ui/panels/messages.h"
#include "ui/panels/notices.h"
#include "ui/panels/settings_bar.h"
#include "ui/panels/welcome.h"
#include "ui/results/results_panel.h"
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
  exportDialog_ = new ExportDialog(session_, this);
  lab_ = std::make_unique<LabWindows>(session_, this);
  addFileMenu();
  addFrameMenu();
  addViewMenu();
  addAnalysisMenu();
  addResultsMenu();
  addDeviceMenu();
  addHelpMenu();
  layOut();

  connect(&session_.movie, &MovieOpener::changed, this, &MainWindow::showMovie);
  connect(&session_.messages, &Messages::told, this,
          [this](const QString& text) { statusBar()->showMessage(text, 8000); });
  connect(&session_.analysis, &Analysis::pixelWanted, this, [this] {
    raise();  // The wish may come from a dialog.
    activateWindow();
  });
  applyPreferences();
  showMovie(false);
  session_.devices.discover(preferences_.deviceId, preferences_.deviceName);
}

MainWindow::~MainWindow() {
  // The panels refer to the session, which as a member would otherwise go before them.
  session_.analysis.blockSignals(true);
  lab_.reset();
  qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
  delete statusBar();
  delete takeCentralWidget();
}

QWidget* MainWindow::makeWorkspace() {
  auto* viewer = new QWidget;
  auto* column = new QVBoxLayout(viewer);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(1);
  column->addWidget(panes_ = new Panes(session_), 1);
  column->addWidget(frameBar_ = new FrameBar(session_));
  tool_ = look::choice(
      {tr("Drag to move"), tr("Drag a region"), tr("Drag to trace"), tr("Drag to measure")}, tr("Tool"),
      tr("What a drag in the pictures does: move them, analyse only a region, trace a region's light, or lay a line"));
  frameBar_->layout()->addWidget(tool_);
  connect(tool_, &QComboBox::currentIndexChanged, this,
          [this](int index) { panes_->setTool(static_cast<PaneTool>(index)); });
  connect(tool_, &QComboBox::activated, this, [this](int index) {
    if (static_cast<PaneTool>(index) == PaneTool::TracedRegion) results_->showPage(tracePage);
    if (static_cast<PaneTool>(index) == PaneTool::Line) results_->showPage(profilePage);
  });
  rows_ = new QSplitter(Qt::Vertical);
  rows_->setContentsMargins(6, 0, 6, 0);
  rows_->addWidget(viewer);
  rows_->addWidget(results_ = new ResultsPanel(session_));
  rows_->setStretchFactor(0, 1);
  rows_->setChildrenCollapsible(false);
  connect(results_, &ResultsPanel::pageChanged, this, &MainWindow::showResultsPage);
  connect(panes_, &Panes::traceWanted, this, [this] { results_->showPage(tracePage); });
  return rows_;
}

void MainWindow::layOut() {
  setCentralWidget(new QWidget);
  auto* column = new QVBoxLayout(centralWidget());
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  auto* mainBar = new MainBar(session_, compare_, unfoldSettings_, export_);
  column->addWidget(mainBar);
  column->addWidget(settingsBar_ = new SettingsBar(session_));
  auto* notices = new Notices(session_);
  connect(notices, &Notices::readingWanted, showReading_, &QAction::trigger);
  connect(notices, &Notices::gainWanted, &mainBar->calibration(), &CalibrationForm::askForGain);
  column->addWidget(notices);
  column->addWidget(pages_ = new QStackedWidget, 1);
  settingsBar_->hide();
  connect(unfoldSettings_, &QAction::toggled, settingsBar_, &QWidget::setVisible);
  connect(mainBar, &MainBar::driftTicked, this, [this] { results_->showPage(timelinePage); });

  auto* welcome = new Welcome;
  connect(welcome, &Welcome::filesWanted, this, &MainWindow::chooseFiles);
  connect(welcome, &Welcome::folderWanted, this, &MainWindow::chooseFolder);
  connect(welcome, &Welcome::sampleWanted, this, [this](const QString& input) { open({input}); });
  pages_->addWidget(welcome);
  pages_->addWidget(makeWorkspace());

  for (QAbstractSpinBox* box : findChildren<QAbstractSpinBox*>()) {
    box->setFocusPolicy(Qt::StrongFocus);  // Not by the wheel.
    if (box->buttonSymbols() != QAbstractSpinBox::NoButtons) box->installEventFilter(this);
  }
  layOutStatusBar(notices->notesButton());
}

void MainWindow::layOutStatusBar(QWidget* notes) {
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
  notes->setFixedHeight(fontMetrics().height() + 6);
  statusBar()->addPermanentWidget(notes);
  statusBar()->addPermanentWidget(movieFacts_ = look::dimLabel());
  movieFacts_->setContentsMargins(10, 0, 6, 0);
}

void MainWindow::chooseFiles() {
  const QString endings = "*." + movieEndings().join(" *.");
  open(QFileDialog::getOpenFileNames(this, tr("Open a movie"), preferences_.openFolder,
                                     tr("Movies (%1 %2);;All files (*)").arg(endings, endings.toUpper())));
}

void MainWindow::chooseFolder() {
  const QString folder =
      QFileDialog::getExistingDirectory(this, tr("Open a folder of frames"), preferences_.openFolder);
  if (!folder.isEmpty()) open({folder});
}

void MainWindow::showMovie(bool samePlace) {
  if (!samePlace) panes_->viewport().fit();
  const auto& movie = session_.movie.get();
  setWindowTitle(movie ? QString(movie->info().name).replace("[*]", "[*][*]") + " — Framepeak" : "Framepeak");
  movieFacts_->setText(session_.movie.isWhole() ? wording::movie(*movie) : QString());
  pages_->setCurrentIndex(movie ? 1 : 0);
  (movie ? panes_ : pages_->widget(0))->setFocus();
  enableCommands();
  if (!session_.movie.isWhole() || movie->info().files.isEmpty()) return;
  QStringList paths;
  for (const QString& input : movie->info().inputs) paths << QFileInfo(input).absoluteFilePath();
  preferences_.addRecent(paths);
  preferences_.openFolder = QFileInfo(paths.front()).absolutePath();
}

/// A tab that needs a tool brings it along, and takes it away again.
void MainWindow::showResultsPage() {
  const PageMaker page = results_->page();
  const PaneTool own = tool_->currentIndex() == static_cast<int>(PaneTool::Region) ? PaneTool::Region : PaneTool::Move;
  tool_->setCurrentIndex(static_cast<int>(page == profilePage ? PaneTool::Line
                                          : page == tracePage ? PaneTool::TracedRegion
                                                              : own));
}

bool MainWindow::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    // A control that was reached with Tab keeps the keys that work it, which otherwise play and step.
    const int key = static_cast<QKeyEvent*>(event)->key();
    const bool presses = key == Qt::Key_Space && qobject_cast<QAbstractButton*>(focusWidget());
    const bool slides = (key == Qt::Key_Left || key == Qt::Key_Right) &&
                        (qobject_cast<QAbstractSlider*>(focusWidget()) || qobject_cast<QTabBar*>(focusWidget()));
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

}  // namespace framepeak
