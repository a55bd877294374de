#include "core/base/parallel.h"

#include <QThread>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/timing.h"

namespace framepeak {
namespace {

thread_local const std::function<void()>* giveWayHere = nullptr;

/// One call of parallelFor.
struct Loop {
  int count;
  const std::function<void(int)>& body;
  const std::function<void()>* giveWay = giveWayHere;
  std::atomic<int> next = 0;
  int helpers = 0;  // Guarded by the pool's mutex.
  std::once_flag failed;
  std::exception_ptr failure;

  void work() {
    try {
      for (int index = next++; index < count; index = next++) {
        if (giveWay) {
          const Stopwatch pause;
          (*giveWay)();
          millisecondsPaused() += pause.milliseconds();
        }
        body(index);
      }
    } catch (...) {
      next = count;
      std::call_once(failed, [this] { failure = std::current_exception(); });
    }
  }
};

/// Threads that wait to help with loops. Standard locks, unlike QThreadPool's, are visible to the thread sanitizer.
class Pool {
 public:
  Pool() {
    for (int i = 1; i < coreCount(); ++i) threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
  }

  void run(Loop& loop, int helpers) {
    std::unique_lock lock(mutex_);
    invitations_.insert(invitations_.end(), helpers, &loop);
    lock.unlock();
    invited_.notify_all();
    loop.work();
    lock.lock();
    std::erase(invitations_, &loop);
    helperLeft_.wait(lock, [&] { return loop.helpers == 0; });
  }

 private:
  void serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (invited_.wait(lock, stop, [this] { return !invitations_.empty(); })) {
      Loop& loop = *invitations_.front();
      invitations_.pop_front();
      ++loop.helpers;
      lock.unlock();
      loop.work();
      lock.lock();
      if (--loop.helpers == 0) helperLeft_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any invited_;
  std::condition_variable helperLeft_;
  std::deque<Loop*> invitations_;
  std::vector<std::jthread> threads_;
};

/// Loops that give way have threads of their own, so that the others stay free while those wait.
Pool& poolFor(const Loop& loop) {
  if (loop.giveWay) {
    static Pool background;
    return background;
  }
  static Pool foreground;
  return foreground;
}

}  // namespace

GivingWay::GivingWay(std::function<void()> wait) : wait_(std::move(wait)) {
  giveWayHere = &wait_;
}

GivingWay::~GivingWay() {
  giveWayHere = nullptr;
}

int coreCount() {
  static const int cores = std::max(1, QThread::idealThreadCount());
  return cores;
}

void parallelFor(int count, const std::function<void(int)>& body, int threads) {
  Loop loop{count, body};
  if (const int helpers = std::min({count, threads, coreCount()}) - 1; helpers > 0) {
    poolFor(loop).run(loop, helpers);
  } else {
    loop.work();
  }
  if (loop.failure) std::rethrow_exception(loop.failure);
}

}  // namespace framepeak
