#pragma once

#include <QTimer>

#include <map>

#include "core/diagnostics/race_row.h"
#include "ui/session/whole_run.h"

namespace framepeak {

/// How fast each device is that has been tried on this movie with these settings. A run through the movie cannot tell,
/// since its time depends on what was cached. So each device runs the race's own laps, while the window is idle.
class Speeds final : public QObject {
  Q_OBJECT

 public:
  struct Row {
    DeviceInfo device;
    Timing firstRun;               ///< Through this movie on this device, for what is spent only once.
    std::optional<RaceRow> timed;  ///< Once it has run its laps.
    QString problem;               ///< Why it cannot.
  };

  /// Laps give way to `others` and to the whole run.
  Speeds(const Analysis& analysis, WholeRun& wholeRun, Quiet& quiet, std::vector<Worker*> others);

  /// In the order in which they were tried.
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  /// Soon times a row that lacks its laps. Call it after each changed(), for as long as the rows are on show.
  void fillIn();

 signals:
  void changed();

 private:
  [[nodiscard]] bool isIdle() const;
  void follow();
  void timeNextRow();

  const Analysis& analysis_;
  const WholeRun& wholeRun_;
  const Quiet& quiet_;
  std::vector<Worker*> others_;
  Settings settings_;
  std::vector<Row> rows_;
  std::map<QString, Timing> firstRuns_;
  QTimer rest_;
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
