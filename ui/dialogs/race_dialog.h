#pragma once

#include <QDialog>

#include "core/diagnostics/race.h"
#include "ui/session/worker.h"

class QComboBox;
class QLabel;

namespace framepeak {

class RaceChart;
struct Session;

/// Races devices, kernel variants or work-group sizes on the open movie, and saves the results.
class RaceDialog final : public QDialog {
  Q_OBJECT

 public:
  RaceDialog(Session& session, QWidget* parent);

  /// Opens the dialog and races all devices, as soon as they have been listed.
  void raceDevices();
  void reject() override;

 private:
  void start();
  void race(const std::vector<Contestant>& contestants);
  void showDevices();
  void refresh();
  void savePicture();

  Session& session_;
  QComboBox* kind_;
  QComboBox* device_;
  QPushButton* start_;
  QLabel* status_;
  RaceChart* chart_;
  QLabel* notes_;
  QList<QPushButton*> savers_;
  QString racedMovie_;
  bool waiting_ = false;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
