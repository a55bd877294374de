#include "app/backends.h"

#include "core/cpu/cpu_backend.h"
#include "core/model/error.h"
#include "core/opencl/opencl_backend.h"
#include "core/opencl/platforms.h"
#include "core/opencl/variants.h"

namespace framepeak {

Backends wireBackends(bool useOpenCl) {
  const auto discover = [useOpenCl](const std::stop_token&) {
    DeviceList list{{builtInCpuInfo()}};
    if (useOpenCl) std::ranges::copy(opencl::listDevices(), std::back_inserter(list.devices));
    return list;
  };
  const auto create = [factory = opencl::BackendFactory()](const DeviceInfo& device,
                                                           const BackendOptions& options) -> std::unique_ptr<Backend> {
    if (device.isOpenCl()) return factory.create(device, options);
    if (options.variant != BackendOptions::kTuned) {
      throw Error(Text::tr("The built-in CPU has no variant \"%1\"; variants are OpenCL kernels.").arg(options.variant),
                  Error::Kind::Usage);
    }
    return std::make_unique<CpuBackend>(options.threads);
  };
  return {builtInCpuInfo(), discover, create, opencl::variants()};
}

}  // namespace framepeak
