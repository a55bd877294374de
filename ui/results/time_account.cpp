#include "ui/results/time_account.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"

namespace framepeak {
namespace {

using Stage = TimeAccount::Stage;

int decimalsFor(double wall) {
  return wall < 10 ? 2 : wall < 1000 ? 1 : 0;
}

std::vector<TimeAccount::Entry> stagesOf(const RunReport& run) {
  const Timing& time = run.timing;
  const bool openCl = run.device.isOpenCl();
  const bool molecules = run.settings.findsMolecules();
  const QString work = molecules ? Text::tr("Finding the molecules") : Text::tr("The search itself");
  const QString clock = run.device.hasTimers ? Text::tr("%1, by the device's own clock")
                                             : Text::tr("%1, by the wall clock, since the device's timers do not work");
  return {
      {Stage::Compile, Text::tr("Compile"), Text::tr("Starting the device and building its kernels, once"),
       time.compile},
      {Stage::Noise, molecules ? Text::tr("Calibration") : Text::tr("Noise fit"),
       molecules ? Text::tr("Measuring the noise, the spots' width and the drift") : Text::tr("Measuring the noise"),
       time.noise},
      {Stage::Read, Text::tr("Read"), Text::tr("Reading and decoding the frames"), time.read},
      {Stage::Upload, Text::tr("Upload"), Text::tr("Copying the frames to the device"), time.upload},
      {Stage::Compute, openCl ? Text::tr("Kernel") : Text::tr("Compute"), openCl ? clock.arg(work) : work, time.kernel},
      {Stage::Download, Text::tr("Download"), Text::tr("Fetching the results from the device"), time.download},
      {Stage::Fit, Text::tr("Host"), Text::tr("Sharing the picture out among the kernels, and joining their rows"),
       time.fit},
      {Stage::Collect, Text::tr("Collect"), Text::tr("Filling the timeline, the table and the sum"), time.write},
      {Stage::Paused, Text::tr("Paused"), Text::tr("Waiting, so that the frame on show comes first"), time.paused},
  };
}

/// Each has a place for the stage's share of the wall time.
QString verdictOn(Stage longest, bool openCl) {
  switch (longest) {
    case Stage::Compile:
      return Text::tr("Compiling limits this run (%1), and the next run will not need it.");
    case Stage::Noise:
      return Text::tr("Measuring the movie limits this run (%1), and that is kept when you move the threshold.");
    case Stage::Read:
      return Text::tr("Reading the frames limits this run (%1), so a faster device would gain little.");
    case Stage::Upload:
      return Text::tr("Copying the frames to the device limits this run (%1), so a faster kernel would gain little.");
    case Stage::Compute:
      return openCl ? Text::tr("The kernel limits this run (%1), so a faster device or kernel would help.")
                    : Text::tr("Computing limits this run (%1), so more cores or a GPU would help.");
    case Stage::Fit:
      return Text::tr("The host's part limits this run (%1), so more cores would help, but no faster kernel.");
    case Stage::Download:
    case Stage::Collect:
      return Text::tr("Handling the results limits this run (%1), and a higher threshold would give fewer.");
    case Stage::Paused:
      return Text::tr("Waiting for the frame on show limits this run (%1); Ctrl+R times it again.");
    case Stage::Other:
    case Stage::Overlap:
      break;
  }
  return Text::tr("The work between the stages limits this run (%1), so a faster kernel would gain little.");
}

}  // namespace

QString TimeAccount::text(double milliseconds) const {
  return Text::tr("%1 ms").arg(QLocale().toString(milliseconds, 'f', decimalsFor(wall)));
}

TimeAccount accountFor(const RunReport& run) {
  // Rounding comes first, so that the figures on the screen add up, and not only those behind them.
  const double steps = std::pow(10, decimalsFor(run.timing.total));
  const auto rounded = [steps](double milliseconds) { return std::round(milliseconds * steps) / steps; };
  TimeAccount account{.wall = std::max(rounded(run.timing.total), 1 / steps)};
  double rest = account.wall;
  for (TimeAccount::Entry entry : stagesOf(run)) {
    entry.milliseconds = std::max(0.0, rounded(entry.milliseconds));
    const bool isTransfer =
        (entry.stage == Stage::Upload && !run.device.sharesMemory) || entry.stage == Stage::Download;
    const bool isAlwaysShown = entry.stage == Stage::Read || entry.stage == Stage::Compute ||
                               (entry.stage == Stage::Noise && run.noise) || (isTransfer && run.device.isOpenCl());
    if (entry.milliseconds == 0 && !isAlwaysShown) continue;
    rest = rounded(rest - entry.milliseconds);
    account.entries.push_back(entry);
  }
  if (rest > 0) {
    account.entries.push_back(
        {Stage::Other, Text::tr("Other"),
         Text::tr(
             "What lies between the stages, such as starting kernels, setting aside memory and refining positions"),
         rest});
  } else if (rest < 0) {
    account.entries.push_back(
        {Stage::Overlap, Text::tr("Overlap"),
         Text::tr("Time that is counted twice, because the next frames are read while the device computes"), rest});
  }
  if (run.wasRemembered && run.timing.kernel == 0) {
    account.verdict = Text::tr("The device had nothing left to do.");
    return account;
  }
  const auto longest = std::ranges::max_element(account.entries, {}, &TimeAccount::Entry::milliseconds);
  account.verdict =
      verdictOn(longest->stage, run.device.isOpenCl())
          .arg(Text::tr("%1% of the wall time").arg(std::min(100, qRound(100 * longest->milliseconds / account.wall))));
  return account;
}

}  // namespace framepeak
