#pragma once

#include "core/backends/backends.h"

namespace framepeak {

/// One pass over a movie, from a cold start.
struct Workload {
  FrameShape shape;
  int frames = 0;
  Settings settings;
};

/// The one rule by which the window and `--device auto` choose: a graphics card with its maker's driver, if it would
/// finish `work` first, and else the built-in CPU. The window has no `work`, since it starts the card once and keeps
/// the movie there. `list` is called only if a card could win.
[[nodiscard]] DeviceInfo automaticDevice(const DeviceInfo& builtInCpu, const std::optional<Workload>& work,
                                         const std::function<DeviceList()>& list);

/// The device behind `--device`: `cpu`, `opencl`, `gpu`, an id, part of a name, or `auto`, which takes whatever will
/// finish `frames` frames of `shape` first under `settings`. `cpu`, and `auto` on a small job, touch no driver.
/// Throws Error if the device is unknown (a usage Error), absent or unusable: it is never replaced.
[[nodiscard]] DeviceInfo chooseDevice(const Backends& backends, const QString& wanted, FrameShape shape, int frames,
                                      const BackendOptions& options = {}, const Settings& settings = {},
                                      const std::stop_token& stop = {});

/// Whether the choice depends on the movie. If not, the device can be chosen and started before the movie is open.
[[nodiscard]] bool choiceNeedsMovie(const QString& wanted, const BackendOptions& options);

}  // namespace framepeak
