#pragma once

#include <functional>

namespace framepeak {

/// The cores that this process may use, which under a job scheduler can be fewer than the machine has.
[[nodiscard]] int coreCount();

/// Calls `body(0)` to `body(count - 1)` on up to `threads` threads, and rethrows the first exception.
/// The caller works too, so a call makes progress while other calls occupy the shared pool.
void parallelFor(int count, const std::function<void(int)>& body, int threads = coreCount());

/// Makes background work give way: while it lives, the loops that this thread starts call `wait` before each call of
/// their body, on whichever thread makes that call.
class GivingWay {
 public:
  explicit GivingWay(std::function<void()> wait);
  GivingWay(const GivingWay&) = delete;
  GivingWay& operator=(const GivingWay&) = delete;
  ~GivingWay();

 private:
  std::function<void()> wait_;
};

}  // namespace framepeak
