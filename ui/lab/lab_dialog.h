#pragma once

#include <QDialog>

#include "core/diagnostics/race_standings.h"
#include "ui/lab/race_worker.h"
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
  /// What the panes showed before they turned to a wrong mark.
  struct EarlierView {
    std::shared_ptr<const Movie> movie;
    Settings settings;
    int frame = 0;
  };

  [[nodiscard]] std::shared_ptr<const Movie> movieToRace();
  [[nodiscard]] std::vector<Contestant> contestants(const Contestant& own) const;
  void run();
  void receive(const Race& race, const Contestant& own, bool isFinished);
  void showMark(const KernelMistake& mistake);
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

  std::shared_ptr<const Movie> sample_;
  RaceRequest last_;
  RaceRows earlierRows_;  ///< Of earlier tries at the same work, and their rivals.
  int tries_ = 0;
  bool waiting_ = false;
  bool awaitsVerdict_ = false;
  std::optional<EarlierView> earlierView_;
};

}  // namespace framepeak
