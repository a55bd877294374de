#pragma once

#include <atomic>

#include "core/backends/backends.h"

namespace framepeak::testing {

/// A machine with a GPU that a test can slow down or break, and one without a driver. The built-in CPU does the
/// computing for it. It must outlive whatever uses its backends().
struct StandInMachine {
  static constexpr const char* kGpu = "Stand-in GPU";

  std::atomic<bool> listing = false;   ///< The list of devices is held back.
  std::atomic<bool> crawling = false;  ///< A frame takes so long that no whole run ends within a test.
  std::atomic<bool> broken = false;
  std::atomic<int> framesDone = 0;

  [[nodiscard]] Backends backends();
};

}  // namespace framepeak::testing
