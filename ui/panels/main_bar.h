#pragma once

#include "ui/panels/control_row.h"

class QCheckBox;
class QComboBox;
class QPushButton;

namespace framepeak {

class CalibrationForm;
struct Session;

/// The few controls that are always in sight: the device, what to find, the threshold, the calibration and Export.
class MainBar final : public ControlRow {
  Q_OBJECT

 public:
  /// Three of its buttons stand for the actions.
  MainBar(Session& session, QAction* compare, QAction* unfoldSettings, QAction* exportFiles);

  [[nodiscard]] CalibrationForm& calibration() { return *calibration_; }

 signals:
  void driftTicked();

 private:
  void showDevices();
  void showSettings();
  void showCalibration();

  Session& session_;
  QComboBox* device_;
  QComboBox* target_;
  QCheckBox* drift_;
  CalibrationForm* calibration_;
  QPushButton* more_;
  QLabel* deviceCaption_;
  QLabel* thresholdCaption_;
  QLabel* moreCaption_;
};

}  // namespace framepeak
