#include "ui/session/worker.h"

#include <utility>

namespace framepeak {

RunControl Worker::Job::control() const {
  constexpr double kIntervalMs = 50;
  return {stop_, [job = *this, sinceReport = Stopwatch()](int done, int total) mutable {
            if (sinceReport.milliseconds() < kIntervalMs) return;
            sinceReport = {};
            job.deliver([&worker = job.worker_, done, total] {
              worker.setProgress({true, worker.progress_.label, done, total});
            });
          }};
}

Engine& Worker::Job::engine(const DeviceInfo& device, std::shared_ptr<const FrameSource> source) const {
  std::unique_ptr<Engine>& kept = worker_.engine_;
  if (kept && kept->device().id != device.id) kept.reset();
  if (!kept) kept = std::make_unique<Engine>(worker_.backends_.create(device, {}), worker_.options_);
  kept->open(std::move(source));
  return *kept;
}

void Worker::Job::deliver(std::function<void()> receive) const {
  QMetaObject::invokeMethod(
      &worker_,
      [&worker = worker_, number = number_, call = std::move(receive)] {
        if (number >= worker.oldestWanted_) call();
      },
      Qt::QueuedConnection);
}

Worker::Worker(const Backends& backends, EngineOptions options)
    : backends_(backends), options_(options), thread_([this](const std::stop_token& quit) { serve(quit); }) {}

Worker::~Worker() {
  blockSignals(true);
  cancel();
}

void Worker::post(const QString& label, Work work) {
  {
    const std::lock_guard lock(mutex_);
    ++newest_;
    waiting_ = std::move(work);
  }
  changed_.notify_all();
  if (!progress_.busy) setProgress({true, label});
}

void Worker::cancel() {
  {
    const std::lock_guard lock(mutex_);
    waiting_ = nullptr;
    stop_.request_stop();
    stop_ = {};
  }
  changed_.notify_all();
  oldestWanted_ = newest_ + 1;
  if (progress_.busy) setProgress({});
}

void Worker::waitUntilIdle(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, stop, [this] { return !running_ && !waiting_; });
}

void Worker::serve(const std::stop_token& quit) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, quit, [this] { return waiting_ != nullptr; })) {
    Work work = std::exchange(waiting_, nullptr);
    const Job job(*this, newest_, stop_.get_token());
    running_ = true;
    lock.unlock();

    std::optional<Error> error = errorFrom([&] { work(job); });
    work = nullptr;
    if (error && error->kind() == Error::Kind::Cancelled) error.reset();
    if (error) engine_.reset();  // A device that failed may have lost its context.
    job.deliver([this, error, number = job.number_] {
      if (number == newest_) setProgress({});
      if (error) emit failed(*error);
    });

    lock.lock();
    running_ = false;
    changed_.notify_all();
  }
  lock.unlock();
  engine_.reset();
}

void Worker::setProgress(const Progress& progress) {
  progress_ = progress;
  emit progressChanged();
}

}  // namespace framepeak
