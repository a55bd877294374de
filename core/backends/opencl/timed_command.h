#pragma once

#include <optional>

#include "core/backends/opencl/api.h"
#include "core/base/timing.h"

namespace framepeak::opencl {

/// A command in a queue, and how long it takes.
struct TimedCommand {
  cl::Event event;
  std::optional<double> wallMs;  ///< On a device without timers.

  /// Waits for it, and throws if it failed.
  [[nodiscard]] double milliseconds() const {
    waitFor(event);
    if (wallMs) return *wallMs;
    const cl_ulong start = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
    const cl_ulong end = event.getProfilingInfo<CL_PROFILING_COMMAND_END>();
    return end > start ? static_cast<double>(end - start) / 1e6 : 0;
  }
};

/// Stands as the last argument of an enqueue call, in the place of its event. On a device without timers, it waits for
/// the command when that call's statement ends, and takes the time by the wall clock.
class CommandTimer {
 public:
  CommandTimer(TimedCommand& command, bool hasTimers) : command_(command), hasTimers_(hasTimers) {}
  CommandTimer(const CommandTimer&) = delete;
  CommandTimer& operator=(const CommandTimer&) = delete;
  ~CommandTimer() {
    if (hasTimers_ || !command_.event()) return;
    clWaitForEvents(1, &command_.event());  // A failure is left for milliseconds() to report.
    command_.wallMs = watch_.milliseconds();
  }

  operator cl::Event*() const { return &command_.event; }  // NOLINT(*-explicit-*)

 private:
  TimedCommand& command_;
  bool hasTimers_;
  Stopwatch watch_;
};

}  // namespace framepeak::opencl
