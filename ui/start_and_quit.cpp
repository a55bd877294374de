// What the main window restores at its start, and sees to before it closes.
#include <QAction>
#include <QCloseEvent>
#include <QMessageBox>
#include <QPushButton>
#include <QSplitter>

#include <algorithm>

#include "ui/lab/lab_windows.h"
#include "ui/look.h"
#include "ui/main_window.h"
#include "ui/panels/frame_bar.h"
#include "ui/results/results_panel.h"
#include "ui/views/panes.h"

namespace framepeak {

void MainWindow::applyPreferences() {
  look::applyTheme(preferences_.theme);
  session_.analysis.set(preferences_.settings);
  session_.saver.setFolder(preferences_.saveFolder);
  rings_->setChecked(preferences_.rings);
  panes_->setRings(preferences_.rings);
  panes_->setColours(preferences_.colours);
  unfoldSettings_->setChecked(preferences_.settingsUnfolded);
  results_->setFolded(preferences_.resultsFolded);
  panes_->setSummed(preferences_.summed);
  frameBar_->setRate(preferences_.framesPerSecond);
  if (!restoreGeometry(preferences_.geometry)) look::resizeWithinScreen(this, {1440, 830});
  if (!rows_->restoreState(preferences_.rows))
    rows_->setSizes({height() / 2, std::min(height() / 4, 12 * fontMetrics().height())});
  rows_->setChildrenCollapsible(false);  // Release 1.0.0 stored its panel as collapsible, with no tabs to unfold it.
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
  preferences_.settingsUnfolded = unfoldSettings_->isChecked();
  preferences_.resultsFolded = !results_->page();
  preferences_.save();
}

void MainWindow::resetPreferences() {
  preferences_ = {};
  preferences_.save();
  session_.devices.forgetPick();
  panes_->resetContrast();
  applyPreferences();
  session_.work.forgetAll();
}

/// Waits for files that are still being saved, unless the user gives them up. A save that fails keeps the window open.
bool MainWindow::mayQuit() {
  const Worker& saves = session_.saver.worker();
  if (!saves.progress().busy) return true;
  QMessageBox question(QMessageBox::Question, tr("Still saving"),
                       tr("Files are still being saved. The window closes when they are done."), {}, this);
  QPushButton* quit = question.addButton(tr("&Quit without them"), QMessageBox::DestructiveRole);
  QPushButton* stay = question.addButton(tr("&Keep working"), QMessageBox::RejectRole);
  question.setDefaultButton(stay);
  connect(&session_.messages, &Messages::failed, stay, &QPushButton::click);
  connect(&session_.messages, &Messages::offered, stay, &QPushButton::click);
  connect(
      &saves, &Worker::progressChanged, &question,
      [&] {
        if (!saves.progress().busy && question.isVisible()) quit->click();
      },
      Qt::QueuedConnection);  // After any word of a failure.
  question.exec();
  return question.clickedButton() == quit;
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!mayQuit()) return event->ignore();
  lab_->closeKernelLab();
  storePreferences();
  QMainWindow::closeEvent(event);
}

}  // namespace framepeak
