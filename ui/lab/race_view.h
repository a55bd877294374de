#pragma once

#include <QWidget>

#include "core/diagnostics/race.h"
#include "core/diagnostics/race_standings.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace framepeak {

class PlotView;
struct Session;

/// A race as a chart, with a choice of what to show, a few words on it, and a way to save it.
class RaceView final : public QWidget {
  Q_OBJECT

 public:
  explicit RaceView(Session& session);

  void setRace(const Race& race);
  [[nodiscard]] const Race& race() const { return race_; }
  void setMeasure(RaceMeasure measure);
  /// Shown while there are no rows.
  void setPlaceholder(const QString& text);

 private:
  void offerCharts();
  void draw();
  void describeRow(int index);
  void showSource();

  Session& session_;
  Race race_;
  RaceRows shown_;  ///< The rows of the bars, or none while lines are shown.
  int chosenRow_ = -1;
  bool wasChartChosen_ = false;
  QComboBox* measure_;
  QComboBox* chart_;
  QPushButton* save_;
  PlotView* plot_;
  QLabel* rowText_;
  QPushButton* source_;
  QLabel* notes_;
};

}  // namespace framepeak
