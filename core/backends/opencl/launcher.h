#pragma once

#include <algorithm>

#include "core/backends/opencl/context.h"
#include "core/backends/opencl/launch_slices.h"
#include "core/backends/opencl/timed_command.h"

namespace framepeak::opencl {

/// One program's kernels on one in-order queue, with the time of every command.
class Launcher {
 public:
  using Stage = double Timing::*;

  Launcher(const Context& context, cl::CommandQueue queue, Program program)
      : context_(context), queue_(std::move(queue)), program_(std::move(program)) {}

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const cl::CommandQueue& queue() const { return queue_; }
  [[nodiscard]] const QString& programKey() const { return program_.key; }

  /// The largest power of two up to `wanted` that this kernel can have as its work-group's size.
  [[nodiscard]] std::size_t groupSize(const std::string& name, std::size_t wanted);

  /// Rounds `items` up to whole groups; kernels know to ignore the surplus.
  template <class... Arguments>
  void launch(const std::string& name, const cl::NDRange& items, const cl::NDRange& group,
              const Arguments&... arguments) {
    launchInSlices(name, items, group, 0, arguments...);
  }

  /// For a kernel that can take long. Windows resets a GPU that spends 2 s in one launch, so this makes as many as the
  /// worst case needs, in which each work-item makes `loadsPerItem` loads. Each has a global offset, which
  /// get_global_id() includes and get_group_id() does not.
  template <class... Arguments>
  void launchInSlices(const std::string& name, const cl::NDRange& items, const cl::NDRange& group, double loadsPerItem,
                      const Arguments&... arguments) {
    Kernel& entry = kernel(name);
    cl_uint index = 0;
    (entry.kernel.setArg(index++, arguments), ...);
    const std::vector<LaunchSlice> slices =
        sliceLaunch(items, group, context_.loadsPerLaunch / std::max(loadsPerItem, 1e-9));
    for (const LaunchSlice& slice : slices) {
      enqueue(entry, slice, group);
      if (slices.size() > 1) queue_.flush();  // Launches that a driver hands over together are timed together.
    }
  }

  /// What to pass as the event of a command whose time belongs to `stage`.
  [[nodiscard]] CommandTimer timed(Stage stage) {
    return {commands_.emplace_back(stage, TimedCommand()).second, context_.info.hasTimers};
  }

  /// That of the newest timed command.
  [[nodiscard]] const cl::Event& lastEvent() const { return commands_.back().second.event; }

  /// Waits for all commands so far, and adds their times.
  void finish(Timing& timing);
  /// After a failure or a cancel: waits for them, and forgets them.
  void abandon() noexcept;

 private:
  struct Kernel {
    cl::Kernel kernel;
    std::size_t largestGroup = 1;
    bool hasRun = false;
  };

  [[nodiscard]] Kernel& kernel(const std::string& name);
  void enqueue(Kernel& entry, const LaunchSlice& slice, const cl::NDRange& group);

  const Context& context_;
  cl::CommandQueue queue_;
  Program program_;
  std::map<std::string, Kernel> kernels_;
  std::vector<std::pair<Stage, TimedCommand>> commands_;
  double compileMs_ = 0;
};

}  // namespace framepeak::opencl
