#pragma once

#include <QJsonObject>

#include <functional>

#include "core/backends/backends.h"

/// The work of `framepeak-cli probe`, which meets the drivers first so that a crash or a hang takes only that process.
namespace framepeak::discovery {

/// Loads the drivers, and tells their devices.
[[nodiscard]] QJsonObject listingAnswer();
[[nodiscard]] DeviceList listingFrom(const QJsonObject& answer);

/// Answers twice, each time with a "problem" or none: after a kernel of one line, which any working driver manages at
/// once, and after a small real run, for which a slow compiler may need much longer.
void selfTest(const Backends& backends, const QString& id, const std::function<void(const QJsonObject&)>& answer);

}  // namespace framepeak::discovery
