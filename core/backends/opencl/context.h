#pragma once

#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <optional>

#include "core/backends/opencl/api.h"
#include "core/backends/opencl/program_guard.h"

namespace framepeak::opencl {

/// A compiled program, and the name under which what is learnt about it is cached.
struct Program {
  cl::Program program;
  QString key;
};

/// What is slow to make and safe to share between all backends on one device: its context and its programs.
class Context {
 public:
  /// `mostLoads`, if given, replaces the device's own `loadsPerLaunch`.
  explicit Context(DeviceInfo deviceInfo, std::optional<double> mostLoads = {}, ProgramGuard programGuard = {});

  /// Builds `source` for frames of `shape`, or takes it from memory or the disk cache. Any thread may call it.
  [[nodiscard]] Program program(const std::string& source, FrameShape shape, const std::stop_token& stop = {});

  [[nodiscard]] cl::CommandQueue newQueue() const { return {context, device, CL_QUEUE_PROFILING_ENABLE}; }
  /// Mesa's software device runs work-items side by side in a processor's vectors, and has none within one.
  /// Its vector width of 1 does not tell it apart, since PoCL states the same on ARM64.
  [[nodiscard]] bool imitatesGpu() const { return info.name.startsWith("llvmpipe"); }
  [[nodiscard]] bool isCpu() const { return info.type == DeviceType::OpenClCpu; }
  /// How many pairs a work-item follows through time. More pairs mean fewer frames that are read twice, but a CPU's
  /// cache cannot hold many places that lie a whole frame apart.
  [[nodiscard]] int pairsPerItem() const { return isCpu() ? 4 : 20; }

  /// Runs `work`, and turns a failed OpenCL call into an Error.
  template <class Work>
  decltype(auto) guard(Work&& work) {
    try {
      return work();
    } catch (const cl::Error& error) {
      hasFailed_ = true;
      throw errorFor(error, info.name);
    }
  }
  [[nodiscard]] bool hasFailed() const { return hasFailed_; }

  const DeviceInfo info;
  const cl::Device device;
  const cl::Context context;
  const std::vector<std::size_t> largestGroupSides;
  const std::uint64_t largestBuffer;
  const int computeUnits;       ///< To size work by. It is more than a driver says, where that cannot be believed.
  const double loadsPerLaunch;  ///< What even a slow device of this kind does in well under a second.

 private:
  [[nodiscard]] cl::Program build(const std::string& source, const std::string& options, const QString& key) const;

  ProgramGuard programGuard_;
  std::mutex mutex_;
  std::map<QString, cl::Program> programs_;
  std::atomic<bool> hasFailed_ = false;
};

/// One context for each device. One that has failed may be beyond repair, so later backends get a fresh one.
class ContextPool {
 public:
  ContextPool(std::optional<double> loadsPerLaunch, ProgramGuard programGuard)
      : loadsPerLaunch_(loadsPerLaunch), programGuard_(std::move(programGuard)) {}

  /// Begins to make the context on another thread, since a GPU's takes a quarter of a second. A failure is left for
  /// contextFor() to meet again.
  void startEarly(const DeviceInfo& device);
  [[nodiscard]] std::shared_ptr<Context> contextFor(const DeviceInfo& device);

 private:
  std::optional<double> loadsPerLaunch_;
  ProgramGuard programGuard_;
  std::mutex mutex_;
  std::map<QString, std::shared_ptr<Context>> contexts_;
  std::mutex startsMutex_;
  std::map<QString, std::future<void>> starts_;  ///< Last, so that its threads end before the other members do.
};

}  // namespace framepeak::opencl
