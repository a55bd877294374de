#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "core/backends/opencl/api.h"
#include "core/model/device_info.h"
#include "core/model/frame.h"

namespace framepeak::opencl {

/// A compiled program, and the name under which what is learnt about it is cached.
struct Program {
  cl::Program program;
  QString key;
};

/// What is slow to make and safe to share between all backends on one device: its context and its programs.
class Context {
 public:
  explicit Context(DeviceInfo deviceInfo);

  /// Builds `source` for frames of `shape`, or takes it from memory or the disk cache. Any thread may call it.
  [[nodiscard]] Program program(const std::string& source, FrameShape shape);

  [[nodiscard]] cl::CommandQueue newQueue() const { return {context, device, CL_QUEUE_PROFILING_ENABLE}; }
  [[nodiscard]] bool isCpu() const { return info.type == DeviceType::OpenClCpu; }
  /// A GPU needs many loads in flight. A CPU's cache cannot hold many places that lie a whole frame apart.
  [[nodiscard]] int streakLength() const { return isCpu() ? 4 : 20; }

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

 private:
  [[nodiscard]] cl::Program build(const std::string& source, const std::string& options, const QString& key) const;

  std::mutex mutex_;
  std::map<QString, cl::Program> programs_;
  std::atomic<bool> hasFailed_ = false;
};

/// One context for each device. One that has failed may be beyond repair, so later backends get a fresh one.
class ContextPool {
 public:
  [[nodiscard]] std::shared_ptr<Context> contextFor(const DeviceInfo& device);

 private:
  std::mutex mutex_;
  std::map<QString, std::shared_ptr<Context>> contexts_;
};

}  // namespace framepeak::opencl
