#include "core/diagnostics/race_row.h"

#include <QJsonObject>

#include <algorithm>
#include <tuple>

#include "core/base/text.h"

namespace framepeak {

bool RaceWork::isSameAs(const RaceWork& other) const {
  return std::tie(width, height, frames, settings, fingerprint) ==
         std::tie(other.width, other.height, other.frames, other.settings, other.fingerprint);
}

QString RaceWork::size() const {
  return (frames == 1 ? Text::tr("%1 frame of %2 x %3") : Text::tr("%1 frames of %2 x %3"))
      .arg(frames)
      .arg(width)
      .arg(height);
}

QString RaceWork::description() const {
  return QStringList{movie.isEmpty() ? Text::tr("Movie not recorded") : movie, size(),
                     settings.isEmpty() ? Text::tr("settings not recorded") : settings}
      .join(", ");
}

QString settingsInWords(const Settings& settings) {
  const QJsonObject chosen = settings.toJson();
  const QJsonObject usual = Settings().toJson();
  QStringList words;
  for (const QString& key : chosen.keys()) {
    if (chosen[key] == usual[key] || (key == "sigma" && settings.maxima.threshold)) continue;
    if (chosen[key] == true) {
      words << key;
      continue;
    }
    words << key + ' ' + chosen[key].toVariant().toStringList().join(',');
    if (chosen[key].isDouble()) words.last() += exactText(chosen[key].toDouble());
  }
  return words.isEmpty() ? QString("default settings") : words.join(", ");
}

Laps Laps::of(std::vector<Timing> runs) {
  std::ranges::sort(runs, {}, &Timing::total);
  return {runs[(runs.size() - 1) / 2], runs.front().total, runs.back().total, 0, static_cast<int>(runs.size())};
}

QString Laps::text() const {
  const int decimals = median.total < 1 ? 3 : median.total < 10 ? 2 : median.total < 100 ? 1 : 0;
  const auto number = [&](double time) { return QString::number(time, 'f', decimals); };
  if (slowest <= fastest) return number(median.total);
  return QString("%1 (%2-%3)").arg(number(median.total), number(fastest), number(slowest));
}

std::vector<Timing> timeLaps(int laps, const std::function<Timing()>& run) {
  // An idle processor takes a moment to reach its full clock rate, so runs that end before this do not count.
  constexpr double kWarmUpMs = 30;
  // Nobody wants to wait for a slow contestant, and three laps are enough to show a spread.
  constexpr double kEnoughMs = 1500;
  constexpr int kFewestLaps = 3;

  std::vector<Timing> runs;
  const Stopwatch clock;
  while (std::ssize(runs) < laps && (std::ssize(runs) < kFewestLaps || clock.milliseconds() < kEnoughMs)) {
    const Timing timing = run();
    if (clock.milliseconds() > kWarmUpMs) runs.push_back(timing);
  }
  return runs;
}

void RaceRow::setTimes(const std::vector<Timing>& runsWithTransfer, std::vector<Timing> residentRuns) {
  withTransfer = Laps::of(runsWithTransfer);
  resident = Laps::of(residentRuns);
  for (Timing& run : residentRuns) run.total = run.kernel;
  kernels = Laps::of(std::move(residentRuns));
}

QString RaceRow::label() const {
  QStringList parts{contestant.device.name};
  if (contestant.device.isOpenCl()) parts << contestant.options.variant;
  if (contestant.options.workGroupSize > 0) parts << Text::tr("groups of %1").arg(contestant.options.workGroupSize);
  return (source.isEmpty() ? QString() : source + ": ") + parts.join(", ");
}

}  // namespace framepeak
