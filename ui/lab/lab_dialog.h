#pragma once

#include <QDialog>

#include "core/diagnostics/race_standings.h"
#include "ui/lab/race_worker.h"
#include "ui/lab/wrong_mark.h"
#include "ui/number_field.h"

class QComboBox;
class QPushButton;

namespace framepeak {

class KernelPage;
class KernelReport;
class OpenClBox;
class RaceView;

/// The kernel lab: an editor, and one key that builds, checks and races what is in it.
class LabDialog final : public QDialog {
  Q_OBJECT

 public:
  LabDialog(Session& session, RaceWorker& racer, QWidget* parent);

  void reject() override;

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] std::shared_ptr<const Movie> movieToRace();
  [[nodiscard]] std::vector<Contestant> contestants(const Contestant& own) const;
  void run();
  void giveVerdict(const Race& race, const Contestant& own, bool isFinished);
  void chart(Race race, const Contestant& own);
  void goBack();

  Session& session_;
  RaceWorker& racer_;
  KernelPage* page_;
  KernelReport* report_;
  RaceView* view_;
  QComboBox* kind_;
  OpenClBox* device_;
  WholeField* threshold_;
  QPushButton* back_;
  WrongMarkDisplay wrongMark_{session_};

  std::shared_ptr<const Movie> sample_;
  RaceRequest last_;
  RaceRows earlierRows_;  ///< Of earlier tries at the same work, and their rivals.
  int tries_;
  bool waiting_ = false;
  bool awaitsVerdict_ = false;
};

}  // namespace framepeak
