#pragma once

#include "core/diagnostics/race_plan.h"

// How Framepeak's own code is timed, for the race and the window's timing panel alike.
namespace framepeak {

struct CheckedRun {
  QString digest;
  double compileMs = 0;
};

/// The untimed run that comes first. It also compiles, and fits the noise.
[[nodiscard]] CheckedRun checkedRun(Engine& engine, const Settings& settings, const RaceOptions& options,
                                    Sink* another = nullptr);

[[nodiscard]] std::vector<Timing> lapsOf(Engine& engine, const Settings& settings, const RaceOptions& options);

/// A row with the contestant's times on `frames`, which lie in memory. It `matches` if its results have `digest`.
[[nodiscard]] RaceRow timeContestant(const Backends& backends, const Contestant& contestant,
                                     const std::shared_ptr<const FrameSource>& frames, const Settings& settings,
                                     const RaceOptions& options, const QString& digest = {});

}  // namespace framepeak
