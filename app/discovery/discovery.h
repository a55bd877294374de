#pragma once

#include <mutex>

#include "app/discovery/drivers.h"
#include "app/discovery/self_tests.h"

namespace framepeak::discovery {

/// Finds the OpenCL devices that this process can safely use. Any thread may call it.
class Discovery {
 public:
  Discovery() = default;
  ~Discovery();

  /// If a driver is bad, it also hides that one from this process, so it must come before any other use of OpenCL.
  /// Throws Error only when cancelled.
  [[nodiscard]] DeviceList discover(SelfTests selfTests, const std::stop_token& stop);
  /// Like discover(), but it runs no self-test.
  [[nodiscard]] bool listsDiscreteGpu(const std::stop_token& stop);

 private:
  [[nodiscard]] const DeviceList& listOnce(bool mayRemember, const std::stop_token& stop);

  std::mutex mutex_;
  std::optional<Listing> listing_;  ///< Made once, since a process loads its drivers once.
  QByteArray usersVendors_ = qgetenv("OCL_ICD_VENDORS");
};

}  // namespace framepeak::discovery
