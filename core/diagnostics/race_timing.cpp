#include "core/diagnostics/race_timing.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/engine/digest.h"

namespace framepeak {

CheckedRun checkedRun(Engine& engine, const Settings& settings, const RaceOptions& options, Sink* another) {
  Digest digest;
  std::vector<Sink*> sinks{&digest};
  if (another) sinks.push_back(another);
  const RunReport report = engine.run(settings, std::nullopt, sinks, {options.control.stop});
  if (settings.findsMolecules() && report.timing.kernel == 0) {
    throw Error(Text::tr("There is nothing to time. %1").arg(report.notes.join(' ')));
  }
  return {digest.hex(), report.timing.compile};
}

std::vector<Timing> lapsOf(Engine& engine, const Settings& settings, const RaceOptions& options) {
  return timeLaps(options.laps, [&] { return engine.run(settings, std::nullopt, {}, {options.control.stop}).timing; });
}

RaceRow timeContestant(const Backends& backends, const Contestant& contestant,
                       const std::shared_ptr<const FrameSource>& frames, const Settings& settings,
                       const RaceOptions& options, const QString& digest) {
  RaceRow row{.contestant = contestant, .matches = true};
  std::vector<std::vector<Timing>> runs;
  for (const bool keepResident : {false, true}) {
    Engine engine(backends.create(contestant.device, contestant.options), {.keepResident = keepResident});
    engine.open(frames);
    const CheckedRun first = checkedRun(engine, settings, options);
    row.matches = row.matches && first.digest == digest;
    row.compileMs = std::max(row.compileMs, first.compileMs);
    runs.push_back(lapsOf(engine, settings, options));
    // Work in place has no transfers to leave out, and molecules keep no frames on the device.
    if (engine.isResident() || settings.findsMolecules()) break;
  }
  row.setTimes(runs.front(), runs.back());
  return row;
}

}  // namespace framepeak
