#include "core/diagnostics/race.h"

#include <algorithm>

#include "core/backends/reference_backend.h"
#include "core/base/error.h"
#include "core/diagnostics/lab/kernel_checks.h"
#include "core/diagnostics/lab/kernel_trial.h"
#include "core/diagnostics/race_timing.h"

namespace framepeak {
namespace {

QString verdictOn(const RaceRow& row) {
  const Timing& time = row.withTransfer.median;
  if (!row.matches) return Text::tr("Its result is wrong, so its speed does not count.");
  if (std::max(time.read, time.upload) > std::max(time.kernel, time.download)) {
    return Text::tr("Limited by the upload: moving the frames takes longer than computing on them.");
  }
  if (row.kernels.median.total + row.resident.median.download < row.resident.median.total / 3) {
    return Text::tr("Limited by overhead: starting kernels and waiting for them takes longer than they run.");
  }
  if (time.download > time.kernel)
    return Text::tr("Limited by the download: there are very many results to bring back.");
  if (row.copyShare > 0.5) return Text::tr("Limited by memory: it computes about as fast as the frames can be read.");
  return Text::tr("Limited by its kernels: memory could deliver the frames faster than they are processed.");
}

bool isKernelFile(const Contestant& contestant) {
  return contestant.kernel.has_value();
}

bool isVariant(const Contestant& contestant) {
  return contestant.options.variant != BackendOptions::kTuned;
}

bool hasFailed(const Race& race, const Contestant& contestant) {
  return std::ranges::any_of(race.failures, [&](const KernelFailure& failure) {
    return failure.contestant.kernel == contestant.kernel && failure.contestant.device.id == contestant.device.id;
  });
}

}  // namespace

/// The same frames for everyone, with the plain loop's answer.
class RaceRunner::LoadedWork {
 public:
  LoadedWork(RacePart racePart, bool withMarks, const RaceOptions& options)
      : part(std::move(racePart)), hasMarks(withMarks), frames_(part.load()) {
    MarkGatherer gatherer(part.shape, marks_);
    plainLoop_.open(frames_);
    digest_ = checkedRun(plainLoop_, part.settings, options, hasMarks ? &gatherer : nullptr).digest;
  }

  [[nodiscard]] RaceWork work(const QString& movie) const {
    return {movie,           part.shape.width, part.shape.height, part.frames.count, settingsInWords(part.settings),
            digest_.left(12)};
  }
  [[nodiscard]] double gigabytes() const { return static_cast<double>(frames_->inMemory().size()) / 1e9; }

  /// Timed only once it is needed, so that a compiler's error comes quickly.
  [[nodiscard]] const Laps& plainLoop(const RaceOptions& options) {
    if (plainLoopLaps_.count == 0) plainLoopLaps_ = Laps::of(lapsOf(plainLoop_, part.settings, options));
    return plainLoopLaps_;
  }

  [[nodiscard]] RaceRow timeBackend(const Backends& backends, const Contestant& contestant,
                                    const RaceOptions& options) const {
    return timeContestant(backends, contestant, frames_, part.settings, options, digest_);
  }

  [[nodiscard]] RaceRow timeKernelFile(const Contestant& contestant, const KernelFile& kernel,
                                       const RaceOptions& options, QStringList& notes) const {
    const int threshold = static_cast<int>(part.settings.maxima.threshold.value_or(kLabThreshold));
    const KernelTrial trial{contestant.device, kernel, contestant.options.workGroupSize, threshold, options.laps,
                            frames_,           marks_};
    RaceRow row = trial.runInChild(options.timeLimitSeconds, options.control.stop, notes);
    for (KernelMistake& mistake : row.mistakes) mistake.frame += mistake.check.isEmpty() ? part.frames.first : 0;
    return row;
  }

  const RacePart part;
  const bool hasMarks;

 private:
  std::shared_ptr<const FrameSource> frames_;
  Engine plainLoop_{std::make_unique<ReferenceBackend>()};
  Laps plainLoopLaps_;
  QString digest_;
  Marks marks_;
};

std::vector<Contestant> deviceContestants(const DeviceList& list) {
  std::vector<Contestant> contestants;
  for (const DeviceInfo& device : list.devices) {
    if (device.usable()) contestants.push_back({device});
  }
  return contestants;
}

std::vector<Contestant> variantContestants(const Backends& backends, const DeviceInfo& device) {
  if (!device.isOpenCl()) return {{device}};
  std::vector<Contestant> contestants;
  contestants.reserve(backends.variants.size());
  for (const Variant& variant : backends.variants) contestants.push_back({device, {.variant = variant.name}});
  return contestants;
}

Contestant kernelContestant(const DeviceInfo& device, const KernelFile& kernel) {
  return {device, {.variant = kernel.name}, kernel};
}

QStringList sweepNames() {
  return {"none", "size", "frames", "work-group"};
}

RaceRunner::RaceRunner(Backends backends) : backends_(std::move(backends)) {}

RaceRunner::~RaceRunner() = default;

double RaceRunner::copyRateOf(const DeviceInfo& device, FrameShape shape) {
  if (!copyRates_.contains(device.id)) {
    const auto backend = backends_.create(device, {});
    Timing unused;
    backend->prepare(shape, unused);
    copyRates_.emplace(device.id, backend->measureBandwidth() / 1e9);
  }
  return copyRates_.at(device.id);
}

void RaceRunner::enter(const Contestant& contestant, const RaceOptions& options, Race& race) {
  RaceRow row = contestant.kernel ? loaded_->timeKernelFile(contestant, *contestant.kernel, options, race.notes)
                                  : loaded_->timeBackend(backends_, contestant, options);
  row.contestant = contestant;
  row.work = race.work;
  row.plainLoop = loaded_->plainLoop(options);
  race.plainLoopMs = row.plainLoop.median.total;
  constexpr double kShortestMs = 1e-6;
  for (Laps* laps : {&row.withTransfer, &row.resident, &row.kernels}) {
    laps->speedUp = race.plainLoopMs / std::max(laps->median.total, kShortestMs);
  }
  row.copyRate = copyRateOf(contestant.device, loaded_->part.shape);
  row.copyShare = loaded_->gigabytes() * 1000 / std::max(row.kernels.median.total, kShortestMs) / row.copyRate;
  row.verdict = verdictOn(row);
  if (!contestant.device.hasTimers) {
    race.notes << Text::tr(
                      "The timers of %1 do not work, so its kernels are timed by the wall clock, which includes "
                      "starting them.")
                      .arg(contestant.device.name);
  }
  race.rows.push_back(std::move(row));
}

Race RaceRunner::run(std::vector<Contestant> contestants, const std::shared_ptr<const FrameSource>& source,
                     const Settings& settings, const RaceOptions& options) {
  if (options.sweep == Sweep::WorkGroup) contestants = withWorkGroupSizes(contestants);
  std::stable_partition(contestants.begin(), contestants.end(), isKernelFile);
  const bool hasKernelFiles = std::ranges::any_of(contestants, isKernelFile);
  const bool isOfMaximaAlone = options.sweep == Sweep::WorkGroup || std::ranges::any_of(contestants, isVariant);
  Race race;
  if (isOfMaximaAlone && settings.findsMolecules()) {
    race.notes << Text::tr("Variants and work-group sizes exist for the maxima alone, so this race finds maxima.");
  }
  const std::vector<RacePart> parts =
      planRace(source, isOfMaximaAlone ? settings.forJob(Job::Maxima) : settings, options, hasKernelFiles, race.notes);
  const int total = static_cast<int>(parts.size() * contestants.size());
  int done = 0;
  if (options.control.progress) options.control.progress(done, total);

  for (const RacePart& part : parts) {
    if (!loaded_ || loaded_->part != part || (hasKernelFiles && !loaded_->hasMarks)) {
      loaded_.reset();  // The old frames make room first.
      const auto error = errorFrom([&] { loaded_ = std::make_unique<LoadedWork>(part, hasKernelFiles, options); });
      if (error && (&part == &parts.back() || error->kind() == Error::Kind::Cancelled)) throw Error(*error);
      if (error) {  // The smallest steps of a sweep may hold no molecules.
        race.notes << Text::tr("A step of the sweep is left out: %1").arg(error->message());
        continue;
      }
    }
    race.settings = part.settings;
    race.work = loaded_->work(options.movieName);
    for (const Contestant& contestant : contestants) {
      if (!contestant.kernel && race.rows.empty() && !race.failures.empty()) return race;
      const auto error = errorFrom([&] {
        if (!hasFailed(race, contestant)) enter(contestant, options, race);
      });
      throwIfCancelled(options.control.stop);
      const bool isUnsuitedSize = error && options.sweep == Sweep::WorkGroup && error->kind() == Error::Kind::Usage;
      if (error && contestant.kernel && !isUnsuitedSize) {
        race.failures.push_back({contestant, error->message()});
      } else if (error) {
        race.notes << Text::tr("%1 is left out: %2").arg(RaceRow{contestant}.label(), error->message());
      }
      race.notes.removeDuplicates();
      if (options.onRow) options.onRow(race);
      if (options.control.progress) options.control.progress(++done, total);
    }
  }
  return race;
}

}  // namespace framepeak
