#include "app/cli/interruption.h"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include "core/base/timing.h"

namespace framepeak::cli {
namespace {

std::atomic<int> lastSignal = 0;
std::atomic<bool> isPending = false;

/// A handler may take no lock, so it leaves the request itself to a thread.
void onSignal(int number) {
  std::signal(number, onSignal);  // Windows resets it.
  lastSignal = number;
  isPending = true;
}

}  // namespace

Interruption::Interruption() : watcher_([this](const std::stop_token& finished) { watch(finished); }) {
  std::signal(SIGINT, onSignal);
  std::signal(SIGTERM, onSignal);
}

int Interruption::exitStatus() {
  return 128 + lastSignal;
}

void Interruption::watch(const std::stop_token& finished) {
  constexpr std::chrono::milliseconds kPoll{10};
  constexpr double kPatienceMs = 1000;  // `timeout` and job schedulers send one signal twice.
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleep;
  Stopwatch sinceRequest;
  while (!sleep.wait_for(lock, finished, kPoll, [&] { return finished.stop_requested(); })) {
    if (!isPending.exchange(false)) continue;
    if (source_.request_stop()) sinceRequest = {};
    if (sinceRequest.milliseconds() > kPatienceMs) std::_Exit(exitStatus());
  }
}

}  // namespace framepeak::cli
