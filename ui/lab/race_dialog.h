#pragma once

#include <QDialog>

class QComboBox;
class QPushButton;

namespace framepeak {

class OpenClBox;
class RaceView;
class RaceWorker;
struct Session;

/// Races devices or kernel variants on the open movie, sweeps the work, or shows saved results.
class RaceDialog final : public QDialog {
  Q_OBJECT

 public:
  RaceDialog(Session& session, RaceWorker& racer, QWidget* parent);

  /// Opens the dialog and races all devices, as soon as they have been listed.
  void raceDevices();
  /// Asks for result files, and shows them in one chart. They join any results that are on show.
  void openResults();
  void reject() override;

 private:
  void start();
  void refresh();

  Session& session_;
  RaceWorker& racer_;
  QComboBox* kind_;
  OpenClBox* device_;
  QPushButton* start_;
  RaceView* view_;
  QStringList openedFiles_;
  bool waiting_ = false;
};

}  // namespace framepeak
