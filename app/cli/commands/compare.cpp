#include <QJsonObject>

#include <algorithm>

#include "app/cli/console.h"
#include "app/cli/options.h"
#include "core/diagnostics/race.h"
#include "core/engine/device_choice.h"
#include "core/output/files/output_set.h"

namespace framepeak::cli {
namespace {

class Compare final : public Command {
 public:
  explicit Compare(Flags& flags) {
    summary_.declare(flags);
    flags.text({"--csv", "FILE", "Save the table; - is standard output"}, csv_);
    input_.declareInputs(flags, false);
    input_.declareChannelAndSlice(flags);
    method_.declare(flags);
    flags.group("Contestants");
    flags.text({"--device", "NAME", "Only this device, named as for `run` [all]"}, device_);
    flags.text({"--variant", "NAME", "Only this kernel variant [all]"}, variant_);
    flags.toggle("--work-groups", "Sweep the tuned kernel's work-group size, in place of the variants", sweep_);
    flags.integer({"--laps", "N", "Timed runs for each, after a warm-up [5]"}, laps_, 1);
  }

  void execute(const Invocation& invocation) override {
    const Settings settings = method_.settings();
    summary_.fitAround({csv_});
    if (!variant_.isEmpty()) requireKnownVariant(invocation, variant_);
    if (sweep_ && !variant_.isEmpty() && variant_ != BackendOptions::kTuned) {
      throw Error(Text::tr("--work-groups sweeps the tuned variant alone; leave out --variant."), Error::Kind::Usage);
    }
    if (input_.inputs.isEmpty()) input_.inputs << "sample:blinking";
    const auto movie = input_.open(invocation);
    const auto frames = method_.frames(*movie);
    const RunReport plan = planRun(*movie, settings, frames);
    OutputSet files(movie->info().files);
    OutputFile* const csv = csv_.isEmpty() ? nullptr : &files.add(csv_);
    const auto field = contestants(invocation, devices(invocation, movie->shape(), plan.frames.count));

    Race race;
    {
      ProgressBar bar;
      race = runRace(invocation.backends, field, movie, settings, {frames, laps_, bar.control(invocation.stop)});
    }
    tellNotes(race.notes);
    if (csv) csv->write(raceCsv(race));
    files.commit();
    summary_.give(toJson(race), {raceTable(race)});
  }

 private:
  [[nodiscard]] std::vector<DeviceInfo> devices(const Invocation& invocation, FrameShape shape, int frames) const {
    if (!device_.isEmpty()) return {chooseDevice(invocation.backends, device_, shape, frames)};
    DeviceList list = invocation.backends.discover(invocation.stop);
    for (const DeviceInfo& device : list.devices) {
      if (!device.usable()) list.notes << Text::tr("%1 is left out: %2").arg(device.name, device.problem);
    }
    tellNotes(list.notes);
    std::erase_if(list.devices, [](const DeviceInfo& device) { return !device.usable(); });
    return list.devices;
  }

  [[nodiscard]] std::vector<Contestant> contestants(const Invocation& invocation,
                                                    const std::vector<DeviceInfo>& devices) const {
    std::vector<Contestant> all;
    for (const DeviceInfo& device : devices) {
      const auto entries =
          sweep_ && device.isOpenCl() ? workGroupContestants(device) : variantContestants(invocation.backends, device);
      std::ranges::copy_if(entries, std::back_inserter(all), [this](const Contestant& entry) {
        return variant_.isEmpty() || entry.options.variant == variant_;
      });
    }
    if (all.empty()) throw Error(Text::tr("The variant \"%1\" needs an OpenCL device.").arg(variant_));
    return all;
  }

  Summary summary_;
  InputOptions input_;
  MethodOptions method_;
  QString csv_;
  QString device_;
  QString variant_;
  bool sweep_ = false;
  int laps_ = RaceOptions{}.laps;
};

const Registration<Compare> kCompare({
    .name = "compare",
    .place = 40,
    .summary = "Time the devices and kernel variants on one movie, by default sample:blinking",
    .examples = {"--mask none --threshold 200", "movie.tif --variant tuned --csv race.csv",
                 "--device gpu --work-groups"},
});

}  // namespace
}  // namespace framepeak::cli
