#pragma once

#include "ui/session/worker.h"

namespace framepeak {

/// Holds back the work that runs through the whole movie, while something else is being timed.
class Quiet final : public QObject {
  Q_OBJECT

 public:
  /// Turning it on cancels that work. Its owners start it again when it is turned off.
  void set(bool on) {
    if (on == on_) return;
    on_ = on;
    if (on) {
      for (Worker* worker : workers_) worker->cancel();
    } else {
      emit ended();
    }
  }
  [[nodiscard]] bool isOn() const { return on_; }

  /// Call it only while the session is being built.
  void holdBack(Worker& worker) { workers_.push_back(&worker); }
  /// For other workers' threads only: cancelled work takes a moment to end.
  void waitUntilIdle(const std::stop_token& stop) const {
    for (Worker* worker : workers_) worker->waitUntilIdle(stop);
  }

 signals:
  void ended();

 private:
  std::vector<Worker*> workers_;
  bool on_ = false;
};

}  // namespace framepeak
