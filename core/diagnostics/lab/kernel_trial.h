#pragma once

#include "core/diagnostics/race.h"

namespace framepeak {

/// What the child process, `framepeak-cli try-kernel FILE`, needs in order to check and time one kernel file.
///
/// It answers `{"step": words}` before each step that could hang, with `"compiles": true` while the compiler is at
/// work, or else perhaps some seconds of `"grace"`.
/// Its last answer is `{"row": …}`, or `{"problem": message}` with `"usage": true` for a usage Error.
struct KernelTrial {
  DeviceInfo device;
  KernelFile kernel;
  int groupSize = 0;
  int threshold = 0;
  int laps = 0;
  std::shared_ptr<const FrameSource> movie;  ///< 16-bit frames in memory.
  Marks expected;

  /// In the child. Throws Error.
  [[nodiscard]] static KernelTrial read(const QString& path);

  /// In the parent: a row with the times and the mistakes, and nothing else. What the kernel printed is added to
  /// `notes`. Throws Error if the file does not compile, crashes, or needs more than `limitSeconds` for one run.
  [[nodiscard]] RaceRow runInChild(double limitSeconds, const std::stop_token& stop, QStringList& notes) const;
};

}  // namespace framepeak
