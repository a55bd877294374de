#pragma once

#include <memory>

class QWidget;

namespace framepeak {

class LabDialog;
class RaceDialog;
class RaceWorker;
struct Session;

/// The race and the kernel lab, each made when it is first opened. It must go before its session does.
class LabWindows {
 public:
  LabWindows(Session& session, QWidget* parent);
  ~LabWindows();

  /// Needs a whole movie.
  void raceDevices();
  void openResults();
  void openKernelLab();
  /// That also gives the main window its own movie and settings back.
  void closeKernelLab();

 private:
  [[nodiscard]] RaceDialog& raceDialog();

  Session& session_;
  QWidget* parent_;
  std::unique_ptr<RaceWorker> racer_;
  std::unique_ptr<RaceDialog> race_;
  std::unique_ptr<LabDialog> lab_;
};

}  // namespace framepeak
