#pragma once

#include "core/model/device_info.h"

class QJsonObject;

namespace framepeak {

/// Without what PoCL puts before a name ("pthread-haswell-"), trade marks, and the brackets that drivers put after it.
[[nodiscard]] QString plainName(const DeviceInfo& device);
/// What each device of `list` is, such as "AMD EPYC (processor, through OpenCL)". No two are the same.
[[nodiscard]] QStringList deviceLabels(const DeviceList& list);
/// For people, such as "discrete GPU".
[[nodiscard]] QString deviceTypeName(DeviceType type);
/// Every device with its data sheet, as `devices` prints it and the window copies it.
[[nodiscard]] QString deviceReport(const DeviceList& list);
[[nodiscard]] QJsonObject toJson(const DeviceList& list);

}  // namespace framepeak
