#include "app/lab/try_kernel.h"

#include <algorithm>
#include <utility>

#include "core/backends/opencl/lab/student_runner.h"
#include "core/base/error.h"
#include "core/diagnostics/lab/kernel_checks.h"
#include "core/diagnostics/race_files.h"

namespace framepeak {
namespace {

using Answer = std::function<void(const QJsonObject&)>;

/// Adds the mistakes of the runner's last run to `row`, if it made any.
void judge(opencl::StudentRunner& runner, const KernelCheck& check, const Marks& expected, RaceRow& row) {
  KernelMistake mistake = compareMarks(*check.movie, expected, runner.marks());
  mistake.check = check.name;
  mistake.threshold = check.threshold;
  mistake.wroteOutside = mistake.wroteOutside || runner.wroteOutside();
  const bool isKnown = std::ranges::count(row.mistakes, check.name, &KernelMistake::check) > 0;
  if (!isKnown && (mistake.hasWrongMark() || mistake.wroteOutside)) row.mistakes.push_back(mistake);
}

RaceRow checkAndTime(const KernelTrial& trial, const Answer& answer) {
  RaceRow row;
  answer({{"step", Text::tr("while compiling")}, {"compiles", true}});
  const Stopwatch compiling;
  const auto runner =
      opencl::StudentRunner::create(trial.device, trial.kernel.name, trial.kernel.text, trial.groupSize);
  row.compileMs = compiling.milliseconds();

  // PoCL finishes compiling at the first launch, which should not use up the kernel's time.
  double graceSeconds = std::max(2 * row.compileMs / 1000, 1.0);
  for (const KernelCheck& check : kernelChecks()) {
    answer({{"step", Text::tr("in the check \"%1\"").arg(check.name)}, {"grace", std::exchange(graceSeconds, 0)}});
    runner->open(*check.movie, check.threshold);
    runner->run(true);
    judge(*runner, check, check.expected(), row);
  }

  const KernelCheck movie{.threshold = trial.threshold, .movie = trial.movie};
  const auto run = [&](bool uploads) {
    answer({{"step", Text::tr("on the movie")}});
    return runner->run(uploads);
  };
  answer({{"step", Text::tr("on the movie")}, {"grace", 5}});  // For clearing its buffers.
  runner->open(*trial.movie, trial.threshold);
  runner->run(true);
  judge(*runner, movie, trial.expected, row);
  // Where memory is shared, Framepeak's own kernels are spared the upload, so this one is too.
  const std::vector<Timing> withTransfer = timeLaps(trial.laps, [&] { return run(!trial.device.sharesMemory); });
  row.setTimes(withTransfer, timeLaps(trial.laps, [&] { return run(false); }));
  // A data race may show in one run and not in another.
  answer({{"step", Text::tr("on the movie")}, {"grace", 5}});
  judge(*runner, movie, trial.expected, row);
  row.matches = row.mistakes.empty();
  return row;
}

}  // namespace

void tryKernel(const KernelTrial& trial, const Answer& answer) {
  const auto error = errorFrom([&] { answer({{"row", toJson(checkAndTime(trial, answer))}}); });
  if (error) answer({{"problem", error->message()}, {"usage", error->kind() == Error::Kind::Usage}});
}

}  // namespace framepeak
