// The main window's commands, with their keys.
#include <QActionGroup>
#include <QMenuBar>

#include <numbers>

#include "ui/batch/batch_dialog.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/dialogs/help.h"
#include "ui/dialogs/reports.h"
#include "ui/dialogs/setting_dialogs.h"
#include "ui/figure_dialog/figure_dialog.h"
#include "ui/inputs/reading_dialog.h"
#include "ui/lab/lab_windows.h"
#include "ui/look.h"
#include "ui/main_window.h"
#include "ui/panels/frame_bar.h"
#include "ui/results/results_panel.h"
#include "ui/views/panes.h"

namespace framepeak {

QAction* MainWindow::addCommand(QMenu* menu, const QString& text, const QList<QKeySequence>& keys, Needs needs,
                                const std::function<void()>& run) {
  auto* action = new QAction(text, this);
  action->setShortcuts(keys);
  connect(action, &QAction::triggered, this, run);
  menu->addAction(action);
  commands_.emplace_back(action, needs);
  return action;
}

void MainWindow::addChoices(QMenu* menu, const QString& title, const QStringList& names,
                            const std::function<int()>& current, const std::function<void(int)>& choose) {
  QMenu* choices = menu->addMenu(title);
  auto* group = new QActionGroup(choices);
  for (int i = 0; i < names.size(); ++i) {
    group->addAction(addCommand(choices, names[i], {}, Needs::Nothing, [choose, i] { choose(i); }))->setCheckable(true);
  }
  connect(choices, &QMenu::aboutToShow, this, [group, current] { group->actions().at(current())->setChecked(true); });
}

void MainWindow::enableCommands() {
  for (const auto& [action, needs] : commands_) {
    action->setEnabled(needs == Needs::Nothing ||
                       (needs == Needs::Movie ? session_.movie.get() != nullptr : session_.movie.isWhole()));
  }
}

void MainWindow::addFileMenu() {
  QMenu* menu = menuBar()->addMenu(tr("&File"));
  addCommand(menu, tr("&Open files…"), {tr("Ctrl+O")}, Needs::Nothing, [this] { chooseFiles(); });
  addCommand(menu, tr("Open a &folder…"), {tr("Ctrl+Shift+O")}, Needs::Nothing, [this] { chooseFolder(); });
  QMenu* samples = menu->addMenu(tr("Open a &sample"));
  addCommand(samples, tr("&Blinking molecules"), {}, Needs::Nothing, [this] { open({"sample:blinking"}); });
  addCommand(samples, tr("B&leaching molecules"), {}, Needs::Nothing, [this] { open({"sample:bleaching"}); });
  addCommand(samples, tr("Random &noise"), {}, Needs::Nothing, [this] { open({"sample:noise"}); });
  QMenu* recent = menu->addMenu(tr("Open &recent"));
  connect(menu, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    recent->setEnabled(!preferences_.recent.isEmpty());
    for (const QStringList& inputs : preferences_.recent) {
      const QString name = QString(inputs.front()).replace('&', "&&");
      recent->addAction(inputs.size() == 1 ? name : tr("%1 and %2 more").arg(name, look::count(inputs.size() - 1)),
                        this, [this, inputs] { open(inputs); });
    }
  });
  showReading_ = addCommand(menu, tr("&How the files are read…"), {tr("Ctrl+I")}, Needs::WholeMovie,
                            [dialog = new ReadingDialog(session_, this)] { dialog->open(); });
  menu->addSeparator();
  export_ = addCommand(menu, tr("&Export…"), {tr("Ctrl+E")}, Needs::WholeMovie, [this] {
    frameBar_->setPlaying(false);
    exportDialog_->open();
  });
  export_->setToolTip(tr("Save a table, maps, the sum or a figure (Ctrl+E)"));
  const auto saveFigure = [this](FigureFormat format, bool isOfMaps) {
    frameBar_->setPlaying(false);
    ShownPanes shown = panes_->shown();
    if (isOfMaps) shown.options.show = FigureKind::Maxima;
    FigureDialog dialog(session_, shown, this);
    dialog.choose(format, isOfMaps);
    dialog.exec();
  };
  addCommand(menu, tr("Save a fi&gure or an animation…"), {tr("Ctrl+S")}, Needs::WholeMovie,
             [saveFigure] { saveFigure(FigureFormat::Png, false); });
  connect(exportDialog_, &ExportDialog::figureWanted, this, saveFigure, Qt::QueuedConnection);
  addCommand(menu, tr("&Copy the panes as a figure"), {tr("Ctrl+C")}, Needs::WholeMovie,
             [this] { copyFigure(session_, panes_->shown()); });
  addCommand(menu, tr("&Apply these settings to a folder…"), {tr("Ctrl+B")}, Needs::Nothing,
             [dialog = new BatchDialog(session_, this)] { dialog->open(); });
  menu->addSeparator();
  addCommand(menu, tr("&Quit"), {tr("Ctrl+Q")}, Needs::Nothing, [this] { close(); });
}

void MainWindow::addFrameMenu() {
  QMenu* menu = menuBar()->addMenu(tr("F&rame"));
  const auto addStep = [this, menu](const QString& text, const QList<QKeySequence>& keys, int frames) {
    addCommand(menu, text, keys, Needs::Movie,
               [this, frames] { session_.analysis.setFrame(session_.analysis.frame() + frames); });
  };
  addStep(tr("&Next frame"), {Qt::Key_Right, Qt::Key_Period}, 1);
  addStep(tr("&Previous frame"), {Qt::Key_Left, Qt::Key_Comma}, -1);
  addStep(tr("Ten frames &on"), {Qt::Key_PageDown}, 10);
  addStep(tr("Ten frames &back"), {Qt::Key_PageUp}, -10);
  addStep(tr("&First frame"), {Qt::Key_Home}, -kMaxFrames);
  addStep(tr("&Last frame"), {Qt::Key_End}, kMaxFrames);
  addCommand(menu, tr("&Go to a frame"), {tr("Ctrl+G")}, Needs::Movie, [this] { frameBar_->askForFrame(); });
  menu->addSeparator();
  addCommand(menu, tr("Pla&y or pause"), {Qt::Key_Space}, Needs::Movie,
             [this] { frameBar_->setPlaying(!frameBar_->isPlaying()); });
}

void MainWindow::addViewMenu() {
  constexpr double kStep = std::numbers::sqrt2;
  QMenu* menu = menuBar()->addMenu(tr("&View"));
  addCommand(menu, tr("Zoom &in"), {Qt::Key_Plus, Qt::Key_Equal}, Needs::Movie, [this] { panes_->zoom(kStep); });
  addCommand(menu, tr("Zoom &out"), {Qt::Key_Minus}, Needs::Movie, [this] { panes_->zoom(1 / kStep); });
  addCommand(menu, tr("&Fit the whole picture"), {Qt::Key_F, Qt::Key_0}, Needs::Movie,
             [this] { panes_->viewport().fit(); });
  menu->addSeparator();
  rings_ = addCommand(menu, tr("&Ring what is found"), {Qt::Key_R}, Needs::Nothing,
                      [this] { panes_->setRings(rings_->isChecked()); });
  rings_->setCheckable(true);
  QAction* summed = addCommand(menu, tr("Summed &map of the whole movie"), {Qt::Key_M}, Needs::Nothing,
                               [this] { panes_->setSummed(!panes_->isSummed()); });
  summed->setCheckable(true);
  connect(menu, &QMenu::aboutToShow, this, [this, summed] { summed->setChecked(panes_->isSummed()); });
  menu->addSeparator();
  addCommand(menu, tr("Mor&e contrast"), {Qt::Key_BracketRight}, Needs::Movie,
             [this] { panes_->changeContrast(kStep); });
  addCommand(menu, tr("&Less contrast"), {Qt::Key_BracketLeft}, Needs::Movie,
             [this] { panes_->changeContrast(1 / kStep); });
  addCommand(menu, tr("Fit the &contrast to this frame"), {Qt::Key_C}, Needs::Movie, [this] {
    panes_->resetContrast();
    session_.preview.fitContrastToFrame();
  });
  menu->addSeparator();
  addChoices(
      menu, tr("&Pictures"), {tr("On &black"), tr("On &white"), tr("In &grey")},
      [this] { return static_cast<int>(preferences_.colours); },
      [this](int index) { panes_->setColours(preferences_.colours = static_cast<ColourScheme>(index)); });
  addChoices(
      menu, tr("&Theme"), {tr("As the &system"), tr("&Light"), tr("&Dark")},
      [this] { return static_cast<int>(preferences_.theme); },
      [this](int index) { look::applyTheme(preferences_.theme = static_cast<Theme>(index)); });
  addCommand(menu, tr("Reset e&verything that is remembered"), {}, Needs::Nothing, [this] { resetPreferences(); });
}

void MainWindow::addAnalysisMenu() {
  QMenu* menu = menuBar()->addMenu(tr("&Analysis"));
  unfoldSettings_ = addCommand(menu, tr("Show all s&ettings"), {Qt::Key_S}, Needs::Nothing, [] {});
  unfoldSettings_->setCheckable(true);
  unfoldSettings_->setToolTip(tr("Lag, mask, direction and more (S)"));
  addCommand(menu, tr("Maxima &or molecules"), {tr("Ctrl+M")}, Needs::Nothing, [this] {
    session_.analysis.change(
        [](Settings& settings) { settings.job = settings.findsMolecules() ? Job::Maxima : Job::Molecules; });
  });
  menu->addSeparator();
  addCommand(menu, tr("Custom &mask…"), {}, Needs::Nothing, [this] { editMask(session_, this); });
  addCommand(menu, tr("&Filter the movie with the mask…"), {}, Needs::WholeMovie,
             [this] { exportDialog_->openForFilter(); });
  addCommand(menu, tr("&Region…"), {}, Needs::WholeMovie, [this] { editRegion(session_, this); });
  addCommand(menu, tr("&Clear the region"), {tr("Ctrl+Shift+A")}, Needs::Movie,
             [this] { session_.analysis.setRegion({}); });
  menu->addSeparator();
  addCommand(menu, tr("&Default settings"), {}, Needs::Nothing, [this] { session_.analysis.set({}); });
  addCommand(menu, tr("&Plain job: no mask, cross, threshold 0"), {}, Needs::Nothing, [this] {
    session_.analysis.set({.maxima = {.mask = {}, .neighbourhood = Neighbourhood::Cross, .threshold = 0}});
  });
  menu->addSeparator();
  addCommand(menu, tr("&Analyse the whole movie again"), {tr("Ctrl+R")}, Needs::WholeMovie,
             [this] { session_.wholeRun.start(); });
  addCommand(menu, tr("&Stop the running work"), {Qt::Key_Escape}, Needs::Nothing, [this] {
    for (Worker* worker :
         {&session_.movie.worker(), &session_.saver.worker(), &session_.tracer.worker(), &session_.wholeRun.worker()}) {
      if (!worker->progress().busy) continue;
      worker->cancel();
      return;
    }
    if (session_.movie.get()) panes_->setFocus();
  });
}

void MainWindow::addResultsMenu() {
  QMenu* menu = menuBar()->addMenu(tr("Re&sults"));
  int key = Qt::Key_1;
  for (const ResultTab& tab : resultTabs()) {
    addCommand(menu, tab.title, {key++}, Needs::Movie, [this, page = tab.page] { results_->showPage(page); });
  }
  addCommand(menu, tr("&Fold or unfold"), {Qt::Key_H}, Needs::Movie,
             [this] { results_->setFolded(results_->page() != nullptr); });
  menu->addSeparator();
  addCommand(menu, tr("Trace the &whole region"), {}, Needs::WholeMovie, [this] {
    session_.tracer.follow(session_.analysis.settings().regionOf(session_.movie.get()->shape()));
    results_->showPage(tracePage);
  });
  addCommand(menu, tr("&Clear the trace and the line"), {Qt::Key_Delete}, Needs::Movie, [this] {
    session_.tracer.follow({});
    session_.ruler.clear();
  });
}

void MainWindow::addDeviceMenu() {
  QMenu* menu = menuBar()->addMenu(tr("&Devices"));
  compare_ =
      addCommand(menu, tr("Compare &speed…"), {tr("Ctrl+T")}, Needs::WholeMovie, [this] { lab_->raceDevices(); });
  compare_->setToolTip(tr("Race all devices on this movie (Ctrl+T)"));
  addCommand(menu, tr("Kernel &lab…"), {tr("Ctrl+K")}, Needs::Nothing, [this] { lab_->openKernelLab(); });
  addCommand(menu, tr("&Open race results…"), {}, Needs::Nothing, [this] { lab_->openResults(); });
  addCommand(menu, tr("Device &details"), {tr("Ctrl+D")}, Needs::Nothing, [this] { showDevicePage(session_, this); });
  addCommand(menu, tr("&Check that all give the right answer"), {}, Needs::Nothing,
             [this] { showCheck(session_, this); });
  addCommand(menu, tr("&Kernel source"), {}, Needs::Nothing, [this] { showKernelSource(session_, {}, this); });
}

void MainWindow::addHelpMenu() {
  QMenu* menu = menuBar()->addMenu(tr("&Help"));
  addCommand(menu, tr("&Manual"), {}, Needs::Nothing, [this] { showHelp("manual.md", this); });
  addCommand(menu, tr("&From movie to report"), {}, Needs::Nothing, [this] { showHelp("walk.md", this); });
  addCommand(menu, tr("&Lab sheet"), {}, Needs::Nothing, [this] { showHelp("lab.md", this); });
  addCommand(menu, tr("&Keys and mouse"), {Qt::Key_F1}, Needs::Nothing, [this] { showKeys(this); });
  addCommand(menu, tr("&About Framepeak"), {}, Needs::Nothing, [this] { showAbout(this); });
}

}  // namespace framepeak
