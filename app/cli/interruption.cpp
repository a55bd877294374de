#include "app/cli/interruption.h"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/output/files/staging.h"

namespace framepeak::cli {
namespace {

std::atomic<int> lastSignal = 0;

/// A handler may take no lock, so it leaves the request itself to a thread.
void onSignal(int number) {
  std::signal(number, onSignal);  // Windows resets it.
  lastSignal = number;
}

}  // namespace

Interruption::Interruption() : watcher_([this](const std::stop_token& finished) { watch(finished); }) {
  std::signal(SIGINT, onSignal);
  std::signal(SIGTERM, onSignal);
}

int Interruption::reportCancelled() {
  static std::atomic_flag isSaid;
  if (!isSaid.test_and_set()) tell("framepeak-cli: " + Text::tr("Cancelled."));
  return 128 + lastSignal;
}

void Interruption::watch(const std::stop_token& finished) {
  using namespace std::chrono_literals;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleep;
  const auto finishesWithin = [&](std::chrono::milliseconds time) {
    return sleep.wait_for(lock, finished, time, [&] { return finished.stop_requested(); });
  };
  while (lastSignal == 0) {
    if (finishesWithin(10ms)) return;
  }
  source_.request_stop();
  if (finishesWithin(1s)) return;

  discardUnfinishedOutputs();
  std::thread(reportCancelled).detach();  // Standard error may be stalled too.
  std::this_thread::sleep_for(100ms);
  std::_Exit(128 + lastSignal);
}

}  // namespace framepeak::cli
