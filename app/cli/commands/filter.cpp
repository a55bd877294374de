#include <QJsonObject>

#include "app/cli/console.h"
#include "app/cli/options.h"
#include "core/base/text.h"

namespace framepeak::cli {
namespace {

class Filter final : public Command {
 public:
  explicit Filter(Flags& flags) {
    flags.value({"--mask", "MASK", kMaskHelp, true}, [this](const QString& text) { mask_ = Mask::parse(text); });
    flags.text({"-o,--output", "FILE", "The .tif to write", true}, output_);
    replace_.declare(flags);
    summary_.declare(flags);
    input_.declareInputs(flags);
    device_.declare(flags);
  }

  void execute(const Invocation& invocation) override {
    device_.startEarly(invocation);
    // Opened without its notes: those on the channel in use do not hold here, and the report brings the others.
    const auto movie = openMovie(input_.inputs, input_.selection, invocation.stop);
    const auto engine = device_.createEngine(invocation, movie->shape(), movie->frameCount(), {.maxima = {.lag = 0}});
    RunReport report =
        filterMovie(*engine, movie, mask_, output_, ProgressBar().control(invocation.stop), replace_.value());
    report.timing.total = invocation.sinceStart.milliseconds();
    tellNotes(report.notes);
    summary_.give({{"device", report.device.id}, {"frames", report.frames.count}, {"timing_ms", toJson(report.timing)}},
                  {Text::tr("Frames: %1").arg(report.frames.count), device_.describe(report.device)});
  }

 private:
  Summary summary_;
  ReplaceOption replace_;
  InputOptions input_;
  DeviceOptions device_;
  Mask mask_;
  QString output_;
};

const Registration<Filter> kFilter({
    .name = "filter",
    .place = 60,
    .summary = "Apply a mask to each channel, keeping the colour and sample type",
    .examples = {"photo.tif --mask gauss5 -o smooth.tif", "photo.tif --mask 0,-1,0,-1,5,-1,0,-1,0 -o sharp.tif"},
});

}  // namespace
}  // namespace framepeak::cli
