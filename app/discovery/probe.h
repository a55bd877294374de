#pragma once

#include <QJsonObject>

#include <functional>

#include "core/diagnostics/self_test.h"

/// The work of `framepeak-cli probe`, which meets the drivers first so that a crash or a hang takes only that process.
namespace framepeak::discovery {

/// Loads the drivers, and tells their devices.
[[nodiscard]] QJsonObject listingAnswer();
[[nodiscard]] DeviceList listingFrom(const QJsonObject& answer);

/// Answers twice, each time with a "problem" or none. The first answer follows a kernel of one line, which any working
/// driver manages at once, and says whether it has "timers". The second follows `test`, for which a slow compiler may
/// need much longer, and says whether the results were "right".
void selfTest(const QString& id, const SelfTest& test, const std::function<void(const QJsonObject&)>& answer);

}  // namespace framepeak::discovery
