#include "core/diagnostics/race.h"

#include <algorithm>

#include "core/backends/reference_backend.h"
#include "core/base/error.h"
#include "core/engine/digest.h"

namespace framepeak {
namespace {

/// The plain loop needs a few seconds for this many pixels, and a GPU long enough to be timed.
constexpr std::size_t kPixelsToRace = std::size_t{1} << 27;
constexpr std::size_t kMostBytesToRace = std::size_t{2} << 30;
/// A slow contestant stops early: its times vary little, and nobody wants to wait.
constexpr double kEnoughMs = 1500;

/// The same work for everyone.
struct Course {
  std::shared_ptr<const FrameSource> frames;
  Settings settings;
  const RaceOptions& options;
  QString digest;
  double plainLoopMs = 0;

  /// Also serves as the warm-up.
  std::pair<QString, Timing> digestOf(Engine& engine) const {
    Digest sink;
    engine.open(frames);
    const Timing timing = engine.run(settings, std::nullopt, {&sink}, {options.control.stop}).timing;
    return {sink.hex(), timing};
  }

  Laps time(Engine& engine) const {
    std::vector<Timing> laps;
    const Stopwatch clock;
    for (int lap = 0; lap < options.laps && (lap < 2 || clock.milliseconds() < kEnoughMs); ++lap) {
      laps.push_back(engine.run(settings, std::nullopt, {}, {options.control.stop}).timing);
    }
    std::ranges::sort(laps, {}, &Timing::total);
    const Timing& median = laps[(laps.size() - 1) / 2];
    return {median, laps.front().total, laps.back().total, plainLoopMs / median.total};
  }
};

QString verdictOn(const RaceRow& row) {
  const Timing& time = row.withTransfer.median;
  const double moving = std::max(time.read, time.upload);
  if (!row.matches) return Text::tr("Its result is wrong, so its speed does not count.");
  if (moving > std::max(time.kernel, time.download)) {
    return Text::tr("Limited by the upload: moving the frames takes longer than computing on them.");
  }
  if (time.download > time.kernel)
    return Text::tr("Limited by the download: there are very many maxima to bring back.");
  if (row.resident.median.kernel < row.resident.median.total / 3) {
    return Text::tr("Limited by overhead: starting kernels and waiting for them takes longer than they run.");
  }
  if (row.bandwidthShare > 0.5)
    return Text::tr("Limited by memory: it computes about as fast as the frames can be read.");
  return Text::tr("Limited by computing: memory could deliver the frames faster than they are processed.");
}

RaceRow race(const Backends& backends, const Contestant& contestant, const Course& course) {
  RaceRow row{contestant};
  for (const bool resident : {false, true}) {
    auto backend = backends.create(contestant.device, contestant.options);
    const bool inPlace = backend->worksInPlace(*course.frames);
    Backend& device = *backend;
    Engine engine(std::move(backend), {.keepResident = resident});
    const auto [digest, warmUp] = course.digestOf(engine);
    row.matches = digest == course.digest && (row.matches || !resident);
    row.resident = course.time(engine);
    if (resident) break;
    row.bandwidth = device.measureBandwidth();
    row.compileMs = warmUp.compile;
    row.withTransfer = row.resident;
    if (inPlace) break;
  }
  const double inputBytes = static_cast<double>(course.frames->inMemory().size());
  row.bandwidthShare = inputBytes / std::max(row.resident.median.kernel, 1e-6) * 1000 / row.bandwidth;
  row.verdict = verdictOn(row);
  return row;
}

/// Trims `race.frames` to what is worth racing, and reads those frames.
std::shared_ptr<const FrameSource> readCourse(const FrameSource& source, bool framesWereChosen, Race& race) {
  const int lag = race.settings.lag;
  const auto fitting = static_cast<int>(kMostBytesToRace / race.shape.bytes()) - lag;
  if (fitting < 1)
    throw Error(Text::tr("A race holds its frames in memory, and with this lag they need more than 2 GiB."));
  const int worthwhile = framesWereChosen ? fitting : static_cast<int>(kPixelsToRace / race.shape.pixels());
  if (const int count = std::clamp(worthwhile, 1, fitting); count < race.frames.count) {
    race.frames.count = count;
    race.notes << Text::tr("To keep the race short, it covers frames %1 to %2.")
                      .arg(race.frames.first + 1)
                      .arg(race.frames.end());
  }
  return std::make_shared<MemorySource>(source, FrameRange{race.frames.first, race.frames.count + lag});
}

}  // namespace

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

std::vector<Contestant> workGroupContestants(const DeviceInfo& device) {
  std::vector<Contestant> contestants;
  for (const int size : {1, 16, 32, 64, 128, 256, 512}) contestants.push_back({device, {.workGroupSize = size}});
  return contestants;
}

QString RaceRow::label() const {
  QStringList parts{contestant.device.name};
  if (contestant.device.isOpenCl()) parts << contestant.options.variant;
  if (contestant.options.workGroupSize > 0) parts << Text::tr("groups of %1").arg(contestant.options.workGroupSize);
  return parts.join(", ");
}

Race runRace(const Backends& backends, const std::vector<Contestant>& contestants,
             const std::shared_ptr<const FrameSource>& source, const Settings& settings, const RaceOptions& options) {
  const RunReport plan = planRun(*source, settings, options.frames);
  Race result{.settings = plan.settings, .shape = source->shape(), .frames = plan.frames, .notes = plan.notes};
  const int total = static_cast<int>(contestants.size()) + 1;
  int done = 0;
  if (options.control.progress) options.control.progress(done, total);

  Course course{readCourse(*source, options.frames.has_value(), result), plan.settings, options};
  Engine plainLoop(std::make_unique<ReferenceBackend>());
  const auto [digest, timing] = course.digestOf(plainLoop);
  course.digest = digest;
  result.plainLoopMs = course.plainLoopMs = timing.kernel;

  for (const Contestant& contestant : contestants) {
    if (options.control.progress) options.control.progress(++done, total);
    if (const auto error = errorFrom([&] { result.rows.push_back(race(backends, contestant, course)); })) {
      throwIfCancelled(options.control.stop);
      result.notes << Text::tr("%1 is left out: %2").arg(RaceRow{contestant}.label(), error->message());
    }
    if (options.onRow) options.onRow(result);
  }
  if (options.control.progress) options.control.progress(total, total);
  return result;
}

}  // namespace framepeak
