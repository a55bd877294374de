#pragma once

#include <chrono>

class QJsonObject;

namespace framepeak {

/// Where a run's time went, in milliseconds. Stages overlap, so they need not add up to `total`.
struct Timing {
  double total = 0;  ///< Wall time, compiling included.
  double open = 0;
  double compile = 0;  ///< Creating the context and building or loading the kernels.
  double noise = 0;    ///< Fitting the noise, and whatever else is measured before the search.
  double read = 0;
  double upload = 0;
  double kernel = 0;  ///< From OpenCL events on an OpenCL device.
  double download = 0;
  double fit = 0;     ///< Fitting molecules, on the host.
  double write = 0;   ///< Spent in the sinks.
  double paused = 0;  ///< Giving way to previews; see GivingWay.

  Timing& operator+=(const Timing& other);
};

/// The keys of `timing_ms`.
[[nodiscard]] QJsonObject toJson(const Timing& timing);

/// How long this thread has given way to other work so far.
[[nodiscard]] double& millisecondsPaused();

class Stopwatch {
 public:
  [[nodiscard]] double milliseconds() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Adds the lifetime of its scope to one stage of a Timing, less any pauses.
class StageTimer {
 public:
  explicit StageTimer(double& stage) : stage_(stage) {}
  StageTimer(const StageTimer&) = delete;
  StageTimer& operator=(const StageTimer&) = delete;
  ~StageTimer() { stage_ += watch_.milliseconds() - (millisecondsPaused() - pausedBefore_); }

 private:
  double& stage_;
  double pausedBefore_ = millisecondsPaused();
  Stopwatch watch_;
};

}  // namespace framepeak
