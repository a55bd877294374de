#include "app/backends.h"

#include <algorithm>

#include "app/discovery/discovery.h"
#include "core/backends/cpu/cpu_backend.h"
#include "core/backends/opencl/opencl_backend.h"
#include "core/backends/opencl/variants.h"
#include "core/base/error.h"

namespace framepeak {
namespace {

/// No program is built in this process before a child process has survived it. Whatever is no variant of the search
/// for maxima belongs to the molecules.
void guardProgram(const DeviceInfo& device, const std::string& source, FrameShape shape, const std::stop_token& stop) {
  const std::vector<Variant> variants = opencl::variants();
  const auto variant = std::ranges::find(variants, QString::fromStdString(source), &Variant::source);
  discovery::requireSafe(
      device, {variant == variants.end() ? SelfTest::kMolecules : variant->name, shape.type, shape.width % 8 == 0},
      stop);
}

}  // namespace

Backends wireBackends(bool useOpenCl) {
  using discovery::SelfTests;
  const auto finder = std::make_shared<discovery::Discovery>();
  const auto discoverWith = [&](SelfTests selfTests) {
    return [=](const std::stop_token& stop) {
      DeviceList list = useOpenCl ? finder->discover(selfTests, stop)
                                  : DeviceList{.notes = {Text::tr("OpenCL is switched off by --no-opencl.")}};
      list.devices.insert(list.devices.begin(), builtInCpuInfo());
      return list;
    };
  };
  const auto create = [factory = opencl::BackendFactory(std::nullopt, guardProgram)](
                          const DeviceInfo& device, const BackendOptions& options) -> std::unique_ptr<Backend> {
    if (device.isOpenCl()) return factory.create(device, options);
    if (options.variant != BackendOptions::kTuned) {
      throw Error(Text::tr("The built-in CPU has no variant \"%1\"; variants are OpenCL kernels.").arg(options.variant),
                  Error::Kind::Usage);
    }
    return std::make_unique<CpuBackend>(options.threads);
  };
  return {builtInCpuInfo(),
          discoverWith(SelfTests::UnlessPassedBefore),
          create,
          opencl::variants(),
          discoverWith(SelfTests::Always),
          [=](const std::stop_token& stop) { return useOpenCl && finder->listsDiscreteGpu(stop); }};
}

}  // namespace framepeak
