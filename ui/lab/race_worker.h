#pragma once

#include "core/diagnostics/race.h"
#include "ui/session/worker.h"

namespace framepeak {

struct Session;

struct RaceRequest {
  std::vector<Contestant> contestants;
  std::shared_ptr<const Movie> movie;
  Settings settings;
  RaceOptions options;
};

/// Runs the window's races, one at a time and with its other work held back, since either would make the times unfair.
class RaceWorker final : public QObject {
  Q_OBJECT

 public:
  /// Called on the window's thread after each row, and once more at the end. An error arrives as a note.
  using Receiver = std::function<void(const Race& race, bool isFinished)>;

  explicit RaceWorker(Session& session);

  /// Cancels any race that is under way. `owner` is the dialog that it is for.
  void start(const QObject* owner, RaceRequest request, const Receiver& receive);
  [[nodiscard]] bool isRacingFor(const QObject* owner) const { return owner == owner_ && worker_.progress().busy; }
  /// If the last race was the owner's, cancels it and lets go of its frames.
  void release(const QObject* owner);
  [[nodiscard]] Worker& worker() { return worker_; }

 private:
  Session& session_;
  const QObject* owner_ = nullptr;
  std::unique_ptr<RaceRunner> runner_;  // The worker's thread only.
  Worker worker_{Worker::Order::NewestWins};
};

}  // namespace framepeak
