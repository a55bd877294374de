#include "core/backends/opencl/launcher.h"

#include <bit>
#include <utility>

namespace framepeak::opencl {

Launcher::Kernel& Launcher::kernel(const std::string& name) {
  if (!kernels_.contains(name)) {
    const cl::Kernel made(program_.program, name.c_str());
    kernels_[name] = {made, std::min(made.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(context_.device),
                                     context_.largestGroupSides.at(0))};
  }
  return kernels_.at(name);
}

std::size_t Launcher::groupSize(const std::string& name, std::size_t wanted) {
  return std::bit_floor(std::min(wanted, kernel(name).largestGroup));
}

void Launcher::enqueue(Kernel& entry, const LaunchSlice& slice, const cl::NDRange& group) {
  // Some drivers finish compiling a kernel only when it first runs.
  const bool isFirst = !std::exchange(entry.hasRun, true);
  if (isFirst) queue_.finish();
  const Stopwatch watch;
  queue_.enqueueNDRangeKernel(entry.kernel, slice.offset, slice.items, group, nullptr, timed(&Timing::kernel));
  if (!isFirst) return;
  const double running = commands_.back().second.milliseconds();
  compileMs_ += std::max(watch.milliseconds() - running, 0.0);
}

void Launcher::finish(Timing& timing) {
  queue_.finish();
  timing.compile += std::exchange(compileMs_, 0);
  for (const auto& [stage, command] : std::exchange(commands_, {})) timing.*stage += command.milliseconds();
}

void Launcher::abandon() noexcept {
  clFinish(queue_());
  commands_.clear();
}

}  // namespace framepeak::opencl
