#pragma once

#include <QSplitter>

#include <array>

class QLabel;
class QPushButton;

namespace framepeak {

struct Session;

/// The numbers under the pictures: the whole movie's timeline, this frame's maxima, and where the time went.
class ResultsPanel final : public QSplitter {
  Q_OBJECT

 public:
  explicit ResultsPanel(Session& session);

  void resetSizes();

 signals:
  void maximumPicked(QPoint pixel);

 private:
  QWidget* makeTimeline();
  QWidget* makeTable();
  QWidget* makeTiming();
  void showRun();

  Session& session_;
  QLabel* summary_ = nullptr;
  QPushButton* rerun_ = nullptr;
  QLabel* timedDevice_ = nullptr;
  std::array<QLabel*, 7> times_{};
  QLabel* timingNote_ = nullptr;
};

}  // namespace framepeak
