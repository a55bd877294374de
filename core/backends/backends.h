#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "core/backends/backend.h"

namespace framepeak {

/// One way of searching on an OpenCL device.
struct Variant {
  QString name;     ///< For `--variant`.
  QString summary;  ///< One line on what it does differently.
  QString source;   ///< All the OpenCL C that is compiled for it.
};

struct BackendOptions {
  static constexpr const char* kTuned = "tuned";

  QString variant = kTuned;
  int workGroupSize = 0;                  ///< 0 takes the size that is tuned for the device.
  int threads = 0;                        ///< For the built-in CPU; 0 takes all cores.
  std::uint64_t mostCopyBytes = 1 << 30;  ///< For measureBandwidth(). A self-test only needs to see that it runs.
};

/// The backends that a program was built with. app/ fills this in, so that nothing else depends on them.
struct Backends {
  DeviceInfo builtInCpu;
  /// Lists and self-tests all devices, which can take seconds. Call it before creating any OpenCL backend.
  std::function<DeviceList(const std::stop_token&)> discover;
  /// Returns at once; the device starts meanwhile. Throws a usage Error for a variant that the device lacks.
  std::function<std::unique_ptr<Backend>(const DeviceInfo&, const BackendOptions&)> create;
  std::vector<Variant> variants;  ///< From the plainest to the tuned one.
  /// Like `discover`, which remembers a self-test that passed, but runs every one again.
  std::function<DeviceList(const std::stop_token&)> retest;
  /// Whether `discover` may find a discrete GPU. It tests nothing, so it is far quicker. Unset, the answer is yes.
  std::function<bool(const std::stop_token&)> listsDiscreteGpu;
};

}  // namespace framepeak
