#pragma once

#include <optional>

#include "core/backends/backends.h"
#include "core/backends/opencl/program_guard.h"

namespace framepeak::opencl {

/// Makes OpenCL backends. Those on one device share a context and compiled programs, which stay until the factory and
/// its backends are gone. Any thread may use it, and copies share what they have made.
class BackendFactory {
 public:
  /// `loadsPerLaunch` lets a test cut launches far shorter than any device needs.
  explicit BackendFactory(std::optional<double> loadsPerLaunch = {}, ProgramGuard programGuard = {});

  /// Returns at once, and starts the device meanwhile. Throws a usage Error for an unknown variant.
  [[nodiscard]] std::unique_ptr<Backend> create(const DeviceInfo& device, const BackendOptions& options) const;

 private:
  std::shared_ptr<class ContextPool> contexts_;
};

}  // namespace framepeak::opencl
