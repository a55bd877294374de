#pragma once

#include <QObject>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "core/base/error.h"
#include "ui/session/setup.h"

namespace framepeak {

struct Progress {
  bool busy = false;
  QString label;
  int done = 0;
  int total = 0;  ///< 0 while it is not known.
};

/// A thread that does work for the window. Unless noted, its functions and signals belong to the window's thread.
/// Make it the last member of its owner, so that the thread ends before anything that the work uses.
class Worker final : public QObject {
  Q_OBJECT

 public:
  enum class Order {
    NewestWins,  ///< New work replaces work that has not started. This suits whatever is only looked at.
    Queue,       ///< All work is done, in turn. This suits saving.
  };

  /// What one piece of work may use, on the worker's thread.
  class Ticket {
   public:
    [[nodiscard]] const std::stop_token& stop() const { return stop_; }
    /// Carries the stop token, and passes progress on at a rate that a person can follow.
    [[nodiscard]] RunControl control() const;
    /// The worker's own engine, opened on the setup's movie. It is kept until the device changes or fails.
    [[nodiscard]] Engine& engine(const Setup& setup, const EngineOptions& options = {}) const;
    /// Runs `receive` on the window's thread, unless this work has been cancelled by then.
    void reply(std::function<void()> receive) const;

   private:
    friend class Worker;
    Ticket(Worker& worker, std::stop_token stop) : worker_(worker), stop_(std::move(stop)) {}

    Worker& worker_;
    std::stop_token stop_;
  };
  using Work = std::function<void(const Ticket&)>;

  explicit Worker(Order order);
  /// Asks all work to stop. A queue still starts what is waiting, so that short saves reach the disk.
  ~Worker() override;

  /// Runs `work` once the running work has ended. Call cancel() first if that is of no use any more.
  void post(const QString& label, Work work);
  /// Stops all work or, in a queue, only the one whose progress is shown.
  void cancel();
  [[nodiscard]] const Progress& progress() const { return progress_; }

  /// For other workers' threads only.
  void waitUntilIdle(const std::stop_token& stop);

 signals:
  void progressChanged();
  void failed(const framepeak::Error& error);

 private:
  struct Unfinished {
    QString label;
    std::stop_source stop;
  };
  struct Waiting {
    Work work;
    std::stop_token stop;
  };

  void serve(const std::stop_token& quit);
  void stopAll();
  void showOldest();

  const Order order_;
  std::unique_ptr<Engine> engine_;  // The worker's thread only.

  Progress progress_;
  std::deque<Unfinished> unfinished_;  // Oldest first.

  std::mutex mutex_;  // Guards the next two.
  std::deque<Waiting> waiting_;
  bool running_ = false;
  std::condition_variable_any changed_;
  std::jthread thread_;
};

}  // namespace framepeak
