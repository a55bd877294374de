#pragma once

#include "core/backends/backends.h"
#include "core/engine/engine.h"

class QJsonObject;

namespace framepeak {

struct Contestant {
  DeviceInfo device;
  BackendOptions options;
};

/// Every usable device with its tuned code.
[[nodiscard]] std::vector<Contestant> deviceContestants(const DeviceList& list);
/// Every kernel variant on one OpenCL device; on the built-in CPU, its tuned code alone.
[[nodiscard]] std::vector<Contestant> variantContestants(const Backends& backends, const DeviceInfo& device);
/// The tuned kernels on one OpenCL device with a sweep of work-group sizes.
[[nodiscard]] std::vector<Contestant> workGroupContestants(const DeviceInfo& device);

/// Repeated runs after a warm-up.
struct Laps {
  Timing median;       ///< The run with the median wall time.
  double fastest = 0;  ///< Wall times in milliseconds.
  double slowest = 0;
  double speedUp = 0;  ///< Over the plain one-thread loop.
};

struct RaceRow {
  Contestant contestant;
  bool matches = false;  ///< Its maxima equal the plain loop's, bit for bit.
  double compileMs = 0;
  Laps withTransfer;          ///< From host memory.
  Laps resident;              ///< With the frames already on the device.
  double bandwidth = 0;       ///< The device's own, measured, in bytes a second.
  double bandwidthShare = 0;  ///< Input bytes a second of kernel time, as a share of that.
  QString verdict;            ///< One sentence on what limited it.

  /// Tells rows apart: the device's name, then its kernel variant and any chosen work-group size.
  [[nodiscard]] QString label() const;
};

struct Race {
  Settings settings;
  FrameShape shape;
  FrameRange frames;  ///< The result frames that were raced.
  double plainLoopMs = 0;
  std::vector<RaceRow> rows;
  QStringList notes;  ///< Who was skipped or failed and why, and whether only part of the movie was raced.
};

struct RaceOptions {
  std::optional<FrameRange> frames;  ///< Left out: as much of the movie's start as keeps the race short.
  int laps = 5;
  RunControl control;                      ///< Progress counts contestants.
  std::function<void(const Race&)> onRow;  ///< Optional: the race so far, after each contestant.
};

/// Times each contestant on the same frames, which are read into memory first. Throws Error.
[[nodiscard]] Race runRace(const Backends& backends, const std::vector<Contestant>& contestants,
                           const std::shared_ptr<const FrameSource>& source, const Settings& settings,
                           const RaceOptions& options = {});

[[nodiscard]] QString raceTable(const Race& race);
[[nodiscard]] QByteArray raceCsv(const Race& race);
[[nodiscard]] QJsonObject toJson(const Race& race);

}  // namespace framepeak
