#include "app/backends.h"

#include "core/cpu/cpu_backend.h"

namespace framepeak {

Backends wireBackends(bool /*useOpenCl*/) {
  return {.builtInCpu = builtInCpuInfo(),
          .discover = [](const std::stop_token&) { return DeviceList{{builtInCpuInfo()}}; },
          .create = [](const DeviceInfo&,
                       const BackendOptions& options) { return std::make_unique<CpuBackend>(options.threads); }};
}

}  // namespace framepeak
