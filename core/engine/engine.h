#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "core/backends/backend.h"
#include "core/model/noise_line.h"

namespace framepeak {

class MovieCache;

struct RunControl {
  std::stop_token stop;
  std::function<void(int framesDone, int frames)> progress;  ///< Optional; called on the running thread.
};

struct RunReport {
  DeviceInfo device;  ///< The one that did the work.
  Settings settings;  ///< As fitted to the movie.
  FrameRange frames;
  std::uint64_t maxima = 0;            ///< If maxima were looked for.
  std::optional<NoiseLine> noise;      ///< Behind an automatic threshold.
  std::optional<EventSummary> events;  ///< If events were looked for.
  bool wasResident = false;            ///< The frames already lay on the device, so none were read or uploaded.
  bool wasRemembered = false;  ///< Some events were known from an earlier run, so the times say nothing of the device.
  Timing timing;
  QStringList notes;

  /// How many maxima or events, as the job is.
  [[nodiscard]] std::uint64_t found() const { return settings.findsMolecules() && events ? events->count : maxima; }
};

/// A report with the fitted settings, the frames and the notes of a run to come. Throws a usage Error if they do not
/// fit.
[[nodiscard]] RunReport planRun(const FrameSource& movie, const Settings& settings, std::optional<FrameRange> frames);

struct EngineOptions {
  /// The host memory that a streamed run may use. Frames too large for it are still done, a pair at a time.
  std::uint64_t memoryBudget = std::uint64_t{512} << 20;
  /// Keeps a movie that fits on the device after its first whole run, so that later runs only compute.
  bool keepResident = false;
};

/// Reads, computes and delivers: the one path behind previews, whole runs and the command line.
/// It belongs to one thread at a time, and keeps what it learns about a movie in a MovieCache.
class Engine {
 public:
  explicit Engine(std::unique_ptr<Backend> backend, EngineOptions options = {});
  ~Engine();

  /// Turns to another movie, keeping the compiled kernels. Opening the same one again changes nothing.
  void open(const std::shared_ptr<const FrameSource>& source);
  /// The same, sharing frames, fits and the device's copy with the other engines that have opened `movie`.
  /// Opening the source behind it afterwards changes nothing.
  void openCached(std::shared_ptr<MovieCache> movie);

  [[nodiscard]] const DeviceInfo& device() const;
  /// The open movie, read through its cache.
  [[nodiscard]] const FrameSource& source() const;
  [[nodiscard]] MovieCache& cache() const;

  /// Whether the whole movie lies on the device, so that a run only computes.
  [[nodiscard]] bool isResident() const;

  /// The fit that a run with `settings` will use, or nothing for molecules or a fixed threshold. Throws Error.
  [[nodiscard]] std::optional<NoiseLine> noiseLine(const Settings& settings, const std::stop_token& stop = {});

  /// Does the job of `settings` on the result frames in `frames`, or on all, and delivers each to every sink.
  /// Throws Error, also when cancelled.
  RunReport run(const Settings& settings, std::optional<FrameRange> frames, const std::vector<Sink*>& sinks,
                const RunControl& control = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace framepeak
