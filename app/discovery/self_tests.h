#pragma once

#include <stop_token>

#include "core/diagnostics/self_test.h"

/// Runs self-tests in child processes. A pass is remembered while the computer, its drivers and the kernels stay the
/// same.
namespace framepeak::discovery {

enum class SelfTests { UnlessPassedBefore, Always };

/// Fills in each device's problem, if it has one, and whether it has timers. A device that is new gets only the test of
/// the commonest job, so that the window starts quickly. Throws Error if a child cannot start, and when cancelled.
void testDevices(std::vector<DeviceInfo>& devices, SelfTests which, const std::stop_token& stop);

/// Runs `test` unless the device has passed it before. Throws a device Error if that crashes, hangs or gives wrong
/// results. An ordinary error is left for this process to meet, since it does no harm.
void requireSafe(const DeviceInfo& device, const SelfTest& test, const std::stop_token& stop);

}  // namespace framepeak::discovery
