#pragma once

#include <functional>

#include "core/backends/backends.h"
#include "core/diagnostics/lab/kernel_file.h"
#include "core/diagnostics/lab/kernel_mistake.h"

namespace framepeak {

struct Contestant {
  DeviceInfo device;
  BackendOptions options;
  std::optional<KernelFile> kernel;  ///< A lesson or a student's file. `options.variant` is then its name.
};

/// What a row was timed on. Times can be compared only where this is the same.
struct RaceWork {
  QString movie;
  int width = 0;
  int height = 0;
  int frames = 0;       ///< Result frames.
  QString settings;     ///< In words. Empty if a file does not record them.
  QString fingerprint;  ///< Of the right answer, which tells movies apart. Empty if a file does not record it.

  [[nodiscard]] double pixels() const { return 1.0 * width * height * frames; }
  /// A movie may have another name on another computer, so names do not count.
  [[nodiscard]] bool isSameAs(const RaceWork& other) const;
  /// Such as "32 frames of 256 x 256".
  [[nodiscard]] QString size() const;
  [[nodiscard]] QString description() const;
};

/// The settings that differ from the defaults, such as "mask none, threshold 200".
[[nodiscard]] QString settingsInWords(const Settings& settings);

/// Repeated runs after a warm-up, in milliseconds.
struct Laps {
  Timing median;  ///< The run in the middle, by `total`.
  double fastest = 0;
  double slowest = 0;  ///< 0 if a file does not record the spread.
  double speedUp = 0;  ///< Over the plain one-thread loop.
  int count = 0;       ///< 0 if a file does not record it.

  [[nodiscard]] static Laps of(std::vector<Timing> runs);
  /// Such as "1.25 (1.21-1.40)".
  [[nodiscard]] QString text() const;
};

/// The one way in which every row is timed, the plain loop too. The run whose result was checked came before.
[[nodiscard]] std::vector<Timing> timeLaps(int laps, const std::function<Timing()>& run);

struct RaceRow {
  Contestant contestant;
  RaceWork work;
  QString source;                       ///< The result file that it came from, if any.
  bool matches = false;                 ///< Its maxima equal the plain loop's, bit for bit.
  std::vector<KernelMistake> mistakes;  ///< Of a kernel file: one for each movie that it got wrong.
  double compileMs = 0;
  Laps withTransfer;  ///< Wall time, from host memory to the list of maxima in host memory.
  Laps resident;      ///< The same with the frames already on the device.
  Laps kernels;       ///< The kernels alone, in those resident runs.
  Laps plainLoop;
  double copyRate = 0;   ///< The device's own, measured, in GB a second read and written.
  double copyShare = 0;  ///< The frames' bytes a second of kernel time, as a share of that.
  QString verdict;       ///< One sentence on what limited it.

  void setTimes(const std::vector<Timing>& runsWithTransfer, std::vector<Timing> residentRuns);
  /// Tells rows apart: its source, the device's name, its kernel variant and any chosen work-group size.
  [[nodiscard]] QString label() const;
};

/// One of a row's three measurements.
using RaceMeasure = Laps RaceRow::*;

}  // namespace framepeak
