#include "ui/lab/lab_windows.h"

#include "ui/lab/lab_dialog.h"
#include "ui/lab/race_dialog.h"

namespace framepeak {

LabWindows::LabWindows(Session& session, QWidget* parent)
    : session_(session), parent_(parent), racer_(std::make_unique<RaceWorker>(session)) {}

LabWindows::~LabWindows() = default;

RaceDialog& LabWindows::raceDialog() {
  if (!race_) race_ = std::make_unique<RaceDialog>(session_, *racer_, parent_);
  return *race_;
}

void LabWindows::raceDevices() {
  raceDialog().raceDevices();
}

void LabWindows::openResults() {
  raceDialog().openResults();
}

void LabWindows::closeKernelLab() {
  if (lab_) lab_->reject();
}

void LabWindows::openKernelLab() {
  if (!lab_) lab_ = std::make_unique<LabDialog>(session_, *racer_, parent_);
  lab_->show();
  lab_->raise();
  lab_->activateWindow();
}

}  // namespace framepeak
