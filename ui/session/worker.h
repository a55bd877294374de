#pragma once

#include <QObject>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "core/backends/backends.h"
#include "core/base/error.h"
#include "core/engine/engine.h"

namespace framepeak {

struct Progress {
  bool busy = false;
  QString label;
  int done = 0;
  int total = 0;  ///< 0 while it is not known.
};

/// A thread with room for one waiting job, which a newer one replaces. Jobs are numbered, so that what an
/// interrupted job still delivers is dropped. Unless noted, its functions and signals belong to the window's thread.
class Worker final : public QObject {
  Q_OBJECT

 public:
  /// What a job may use, on the worker's thread.
  class Job {
   public:
    [[nodiscard]] const std::stop_token& stop() const { return stop_; }
    /// Carries the stop token, and passes progress on at a rate that a person can follow.
    [[nodiscard]] RunControl control() const;
    /// The worker's own engine, which lives on from job to job until the device changes or fails.
    [[nodiscard]] Engine& engine(const DeviceInfo& device, std::shared_ptr<const FrameSource> source) const;
    /// Runs `receive` on the window's thread, unless this job has been interrupted by then.
    void deliver(std::function<void()> receive) const;

   private:
    friend class Worker;
    Job(Worker& worker, int number, std::stop_token stop) : worker_(worker), number_(number), stop_(std::move(stop)) {}

    Worker& worker_;
    int number_;
    std::stop_token stop_;
  };
  using Work = std::function<void(const Job&)>;

  explicit Worker(const Backends& backends, EngineOptions options = {});
  ~Worker() override;

  /// Runs `work` once the running job has ended. Call cancel() first if that job's results are of no use any more.
  void post(const QString& label, Work work);
  void cancel();
  [[nodiscard]] const Progress& progress() const { return progress_; }

  /// For other workers' threads only.
  void waitUntilIdle(const std::stop_token& stop);

 signals:
  void progressChanged();
  void failed(const framepeak::Error& error);

 private:
  void serve(const std::stop_token& quit);
  void setProgress(const Progress& progress);

  const Backends& backends_;
  EngineOptions options_;
  std::unique_ptr<Engine> engine_;  // The worker's thread only.

  Progress progress_;
  int oldestWanted_ = 0;

  std::mutex mutex_;  // Guards the next four; the window's thread, their one writer, reads newest_ without it.
  int newest_ = 0;
  Work waiting_;
  bool running_ = false;
  std::stop_source stop_;
  std::condition_variable_any changed_;
  std::jthread thread_;
};

}  // namespace framepeak
