#include <QFileInfo>
#include <QJsonObject>

#include <algorithm>
#include <cmath>

#include "app/cli/console.h"
#include "app/cli/options.h"
#include "core/diagnostics/race_files.h"
#include "core/diagnostics/race_table.h"
#include "core/engine/device_choice.h"
#include "core/output/files/output_set.h"

namespace framepeak::cli {
namespace {

void require(bool isFine, const QString& otherwise) {
  if (!isFine) throw Error(otherwise, Error::Kind::Usage);
}

class Compare final : public Command {
 public:
  explicit Compare(Flags& flags) {
    summary_.declare(flags);
    flags.text({"--csv", "FILE", "Save the table; - is standard output"}, csv_);
    replace_.declare(flags);
    flags.toggle("--results", "Time nothing: the INPUTs are saved results, to be shown as one table", readsResults_);
    input_.declareInputs(flags, false);
    input_.declareChannelAndSlice(flags);
    method_.declare(flags);
    flags.group("Contestants");
    flags.text({"--device", "NAME", "Only this device, named as for `run` [all]"}, device_);
    flags.text({"--variant", "NAME", "Only this kernel variant [all; with --kernel, --sweep or --molecules, tuned]"},
               variant_);
    flags.repeated({"--kernel", "FILE.cl", "Check and race a kernel of your own; see `lessons`"}, kernelPaths_);
    flags.real({"--time-limit", "SECONDS", "For one run of a --kernel [20]"}, options_.timeLimitSeconds);
    flags.choice({"--sweep", "WHAT", "Race again and again with another size, frames or work-group"}, options_.sweep,
                 sweepNames());
    flags.toggle("--work-groups", "The same as --sweep work-group", sweepsWorkGroups_);
    flags.integer({"--laps", "N", "Timed runs for each, after a warm-up [5]"}, options_.laps, 1);
  }

  void execute(const Invocation& invocation) override {
    summary_.fitAround({csv_});
    readsResults_ ? showResults() : race(invocation);
  }

 private:
  void showResults() const {
    require(!input_.inputs.isEmpty(), Text::tr("--results needs the CSV or JSON files that `compare` saved."));
    require(kernelPaths_.isEmpty() && options_.sweep == Sweep::None && !sweepsWorkGroups_ && device_.isEmpty() &&
                variant_.isEmpty() && method_.settings() == Settings(),
            Text::tr("--results times nothing, so it takes no contestants or settings."));
    OutputSet files(input_.inputs, replace_.value());
    OutputFile* const csv = csv_.isEmpty() ? nullptr : &files.add(csv_, FileKind::Table);
    const Race race = readRaceFiles(input_.inputs);
    if (race.rows.empty()) throw Error(race.notes.join('\n'));
    report(race, files, csv);
  }

  void race(const Invocation& invocation) {
    const Settings settings = kernelPaths_.isEmpty() ? method_.settings() : settingsForKernels();
    if (!variant_.isEmpty()) requireKnownVariant(invocation, variant_);
    require(!sweepsWorkGroups_ || options_.sweep == Sweep::None || options_.sweep == Sweep::WorkGroup,
            Text::tr("A race has one sweep; leave out --work-groups or --sweep."));
    if (sweepsWorkGroups_) options_.sweep = Sweep::WorkGroup;
    require(options_.sweep != Sweep::WorkGroup || variant_.isEmpty() || variant_ == BackendOptions::kTuned,
            Text::tr("--work-groups sweeps the tuned variant alone; leave out --variant."));
    require(options_.timeLimitSeconds > 0, Text::tr("--time-limit needs a number of seconds above 0."));

    const std::vector<KernelFile> kernels = readKernels();
    if (input_.inputs.isEmpty()) input_.inputs << "sample:blinking";
    const auto movie = input_.open(invocation);
    options_.frames = method_.frames(*movie, settings);
    options_.movieName = movie->info().name;
    const RunReport plan = planRun(*movie, settings, options_.frames);
    OutputSet files(movie->info().files + kernelPaths_, replace_.value());
    OutputFile* const csv = csv_.isEmpty() ? nullptr : &files.add(csv_, FileKind::Table);
    const auto field = contestants(invocation, devices(invocation, movie->shape(), plan.frames.count), kernels);

    Race race;
    {
      ProgressBar bar;
      options_.control = bar.control(invocation.stop);
      race = RaceRunner(invocation.backends).run(field, movie, settings, options_);
    }
    if (race.rows.empty() && !race.failures.empty()) {
      tellNotes(race.notes);
      summary_.give(toJson(race), {raceTable(race.rows)});
    } else {
      report(race, files, csv);
    }
    QStringList messages;
    for (const KernelFailure& failure : race.failures) messages << failure.message;
    if (!messages.isEmpty()) throw Error(messages.join('\n'));
  }

  void report(const Race& race, OutputSet& files, OutputFile* csv) const {
    tellNotes(race.notes);
    if (csv) csv->write(raceCsv(race));
    tellNotes(files.commit());
    summary_.give(toJson(race), {raceTable(race.rows)});
  }

  [[nodiscard]] Settings settingsForKernels() const {
    Settings given = method_.settings();
    const double threshold = given.maxima.threshold.value_or(kLabThreshold);
    require(threshold == std::floor(threshold) && std::abs(threshold) <= 1e9,
            Text::tr("With --kernel, --threshold must be a whole number, such as 200."));
    Settings lab = labSettings(static_cast<int>(threshold));
    given.maxima.threshold = lab.maxima.threshold;
    if (!method_.hasMask()) given.maxima.mask = lab.maxima.mask;
    require(given == lab && !method_.hasSigma(),
            Text::tr("With --kernel the job is fixed (lag 1, no mask, falling, a 3 by 3 square); of the method's "
                     "settings, only --threshold may change."));
    return lab;
  }

  [[nodiscard]] std::vector<KernelFile> readKernels() const {
    const auto nameOf = [](const QString& path) { return QFileInfo(path).fileName(); };
    std::vector<KernelFile> kernels;
    for (const QString& path : kernelPaths_) {
      kernels.push_back(KernelFile::read(path));
      if (std::ranges::count(kernelPaths_, nameOf(path), nameOf) > 1) kernels.back().name = path;
    }
    return kernels;
  }

  [[nodiscard]] std::vector<DeviceInfo> devices(const Invocation& invocation, FrameShape shape, int frames) const {
    if (!device_.isEmpty()) {
      const QString wanted = device_ == "auto" && !kernelPaths_.isEmpty() ? "opencl" : device_;
      const DeviceInfo chosen = chooseDevice(invocation.backends, wanted, shape, frames);
      require(chosen.isOpenCl() || kernelPaths_.isEmpty(),
              Text::tr("--kernel needs an OpenCL device, not the built-in CPU."));
      // These sweeps show where a device overtakes the CPU, so that always takes part.
      const bool needsCpu = chosen.isOpenCl() && (options_.sweep == Sweep::Size || options_.sweep == Sweep::Frames);
      return needsCpu ? std::vector{invocation.backends.builtInCpu, chosen} : std::vector{chosen};
    }
    DeviceList list = invocation.backends.discover(invocation.stop);
    for (const DeviceInfo& device : list.devices) {
      if (!device.usable()) list.notes << Text::tr("%1 is left out: %2").arg(device.name, device.problem);
    }
    tellNotes(list.notes);
    std::erase_if(list.devices, [](const DeviceInfo& device) { return !device.usable(); });
    return list.devices;
  }

  [[nodiscard]] std::vector<Contestant> contestants(const Invocation& invocation,
                                                    const std::vector<DeviceInfo>& devices,
                                                    const std::vector<KernelFile>& kernels) const {
    if (!kernels.empty() && std::ranges::none_of(devices, &DeviceInfo::isOpenCl)) {
      throw Error(Text::tr("--kernel needs an OpenCL device, and there is none. PoCL makes any processor one."));
    }
    const bool isSpecial = !kernels.empty() || options_.sweep != Sweep::None || method_.settings().findsMolecules();
    const QString wanted = variant_.isEmpty() && isSpecial ? BackendOptions::kTuned : variant_;
    std::vector<Contestant> all;
    for (const DeviceInfo& device : devices) {
      for (const KernelFile& kernel : kernels) {
        if (device.isOpenCl()) all.push_back(kernelContestant(device, kernel));
      }
      for (const Contestant& entry : variantContestants(invocation.backends, device)) {
        if (wanted.isEmpty() || entry.options.variant == wanted || (isSpecial && !device.isOpenCl()))
          all.push_back(entry);
      }
    }
    if (all.empty()) throw Error(Text::tr("The variant \"%1\" needs an OpenCL device.").arg(variant_));
    return all;
  }

  Summary summary_;
  InputOptions input_;
  MethodOptions method_;
  ReplaceOption replace_;
  RaceOptions options_;
  QString csv_;
  QString device_;
  QString variant_;
  QStringList kernelPaths_;
  bool sweepsWorkGroups_ = false;
  bool readsResults_ = false;
};

const Registration<Compare> kCompare({
    .name = "compare",
    .place = 40,
    .summary = "Time devices, kernel variants and your own kernels on one movie, by default sample:blinking",
    .examples = {"--mask none --threshold 200", "movie.tif --variant tuned --csv race.csv",
                 "--kernel mine.cl --kernel lab/4_tile.cl", "--molecules", "--device gpu --sweep size",
                 "--results ada.csv ben.csv"},
});

}  // namespace
}  // namespace framepeak::cli
