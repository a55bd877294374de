#include "ui/session/worker.h"

#include <utility>

namespace framepeak {

RunControl Worker::Ticket::control() const {
  constexpr double kIntervalMs = 50;
  return {stop_, [ticket = *this, sinceReport = Stopwatch()](int done, int total) mutable {
            if (sinceReport.milliseconds() < kIntervalMs) return;
            sinceReport = {};
            ticket.reply([&worker = ticket.worker_, done, total] {
              worker.progress_.done = done;
              worker.progress_.total = total;
              emit worker.progressChanged();
            });
          }};
}

Engine& Worker::Ticket::engine(const Setup& setup, const EngineOptions& options) const {
  std::unique_ptr<Engine>& kept = worker_.engine_;
  if (kept && kept->device().id != setup.device.id) kept.reset();
  if (!kept) kept = std::make_unique<Engine>(setup.backends->create(setup.device, {}), options);
  kept->openCached(setup.cache);
  return *kept;
}

void Worker::Ticket::reply(std::function<void()> receive) const {
  QMetaObject::invokeMethod(
      &worker_,
      [stop = stop_, call = std::move(receive)] {
        if (!stop.stop_requested()) call();
      },
      Qt::QueuedConnection);
}

Worker::Worker(Order order) : order_(order), thread_([this](const std::stop_token& quit) { serve(quit); }) {}

Worker::~Worker() {
  stopAll();
}

void Worker::post(const QString& label, Work work) {
  {
    const std::lock_guard lock(mutex_);
    if (order_ == Order::NewestWins && !waiting_.empty()) {
      waiting_.pop_back();
      unfinished_.pop_back();
    }
    unfinished_.push_back({label, {}});
    waiting_.push_back({std::move(work), unfinished_.back().stop.get_token()});
  }
  changed_.notify_all();
  if (!progress_.busy) showOldest();
}

void Worker::cancel() {
  if (unfinished_.empty()) return;
  if (order_ == Order::Queue) {
    unfinished_.front().stop.request_stop();
    unfinished_.pop_front();
  } else {
    stopAll();
  }
  showOldest();
}

void Worker::stopAll() {
  for (Unfinished& each : unfinished_) each.stop.request_stop();
  unfinished_.clear();
  if (order_ == Order::Queue) return;
  const std::lock_guard lock(mutex_);
  waiting_.clear();
  changed_.notify_all();
}

void Worker::showOldest() {
  progress_ = unfinished_.empty() ? Progress() : Progress{true, unfinished_.front().label};
  emit progressChanged();
}

void Worker::waitUntilIdle(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, stop, [this] { return !running_ && waiting_.empty(); });
}

void Worker::serve(const std::stop_token& quit) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, quit, [this] { return !waiting_.empty(); })) {
    Work work = std::move(waiting_.front().work);
    const Ticket ticket(*this, waiting_.front().stop);
    waiting_.pop_front();
    running_ = true;
    lock.unlock();

    std::optional<Error> error = errorFrom([&] { work(ticket); });
    work = nullptr;
    if (error && error->kind() == Error::Kind::Cancelled) error.reset();
    if (error) engine_.reset();  // A device that failed may have lost its context.
    ticket.reply([this, error] {
      unfinished_.pop_front();  // Replies keep their order, and cancelled work has left the list and sends none.
      showOldest();
      if (error) emit failed(*error);
    });

    lock.lock();
    running_ = false;
    changed_.notify_all();
  }
  lock.unlock();
  engine_.reset();
}

}  // namespace framepeak
