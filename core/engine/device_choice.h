#pragma once

#include "core/backends/backends.h"

class QJsonObject;

namespace framepeak {

/// The device that the window preselects: a discrete GPU, else another GPU, else the built-in CPU.
[[nodiscard]] DeviceInfo preferredDevice(const DeviceList& list);

/// The device behind `--device`: `cpu`, `opencl`, `gpu`, an id, part of a name, or `auto`, which takes whatever will
/// finish `frames` frames of `shape` first under `settings`. `cpu`, and `auto` on a small job, touch no driver.
/// Throws Error if the device is unknown (a usage Error), absent or unusable: it is never replaced.
[[nodiscard]] DeviceInfo chooseDevice(const Backends& backends, const QString& wanted, FrameShape shape, int frames,
                                      const BackendOptions& options = {}, const Settings& settings = {},
                                      const std::stop_token& stop = {});

/// Whether the choice depends on the movie. If not, the device can be chosen and started before the movie is open.
[[nodiscard]] bool choiceNeedsMovie(const QString& wanted, const BackendOptions& options);

/// For people, such as "discrete GPU".
[[nodiscard]] QString deviceTypeName(DeviceType type);
/// Every device with its data sheet, as `devices` prints it and the window copies it.
[[nodiscard]] QString deviceReport(const DeviceList& list);
[[nodiscard]] QJsonObject toJson(const DeviceList& list);

}  // namespace framepeak
