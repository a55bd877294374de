#pragma once

#include <QJsonObject>

/// Starting a GPU's driver in a child process, only to list its devices, takes as long as starting it for the work. So
/// a listing in which all drivers behaved is remembered for an hour, while nothing changes that a driver may depend on.
namespace framepeak::discovery {

/// `answer` is the probe's. An empty one forgets the last.
void rememberListing(const QJsonObject& answer);

/// Empty if there is none that still holds.
[[nodiscard]] QJsonObject rememberedListing();

}  // namespace framepeak::discovery
