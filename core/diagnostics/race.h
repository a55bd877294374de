#pragma once

#include <map>

#include "core/diagnostics/race_row.h"
#include "core/engine/engine.h"

namespace framepeak {

/// Every usable device with its tuned code.
[[nodiscard]] std::vector<Contestant> deviceContestants(const DeviceList& list);
/// Every kernel variant on one OpenCL device; on the built-in CPU, its tuned code alone.
[[nodiscard]] std::vector<Contestant> variantContestants(const Backends& backends, const DeviceInfo& device);
[[nodiscard]] Contestant kernelContestant(const DeviceInfo& device, const KernelFile& kernel);

/// What changes from one part of a race to the next.
enum class Sweep { None, Size, Frames, WorkGroup };
/// The names that `--sweep` uses, in the order of the enumerators.
[[nodiscard]] QStringList sweepNames();

/// A kernel file that got no row, since it does not compile, crashed or ran past the time limit.
struct KernelFailure {
  Contestant contestant;
  QString message;
};

struct Race {
  std::vector<RaceRow> rows;
  std::vector<KernelFailure> failures;
  QStringList notes;  ///< Who was left out and why, and whether only part of the movie was raced.
  /// Of a race that was run, and not read from files: its settings, and the work of its last part.
  std::optional<Settings> settings;
  RaceWork work;
  double plainLoopMs = 0;
};

struct RaceOptions {
  std::optional<FrameRange> frames;  ///< Left out: as much of the movie's start as has `mostPixels`.
  int laps = 5;
  RunControl control;                      ///< Progress counts contestants.
  std::function<void(const Race&)> onRow;  ///< Optional: the race so far, after each contestant.
  QString movieName;
  Sweep sweep = Sweep::None;
  double timeLimitSeconds = 20;  ///< For one run of a kernel file.
  /// The plain loop needs a second or two for this many, and a GPU long enough to be timed. Molecules get a sixteenth.
  std::size_t mostPixels = std::size_t{1} << 27;
};

/// Times contestants on the same frames, which are read into memory first. It remembers the devices' copy rates and
/// the last frames with their right answer, so that trying a kernel again is quick. One thread at a time may use it.
class RaceRunner {
 public:
  explicit RaceRunner(Backends backends);
  ~RaceRunner();

  /// Kernel files need labSettings(). If they all fail, the others do not start. Throws Error.
  [[nodiscard]] Race run(std::vector<Contestant> contestants, const std::shared_ptr<const FrameSource>& source,
                         const Settings& settings, const RaceOptions& options = {});

 private:
  class LoadedWork;

  void enter(const Contestant& contestant, const RaceOptions& options, Race& race);
  [[nodiscard]] double copyRateOf(const DeviceInfo& device, FrameShape shape);

  Backends backends_;
  std::map<QString, double> copyRates_;
  std::unique_ptr<LoadedWork> loaded_;
};

}  // namespace framepeak
