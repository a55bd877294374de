#include <QJsonObject>

#include "app/cli/console.h"
#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/input/reader.h"

namespace framepeak::cli {
namespace {

class Sample final : public Command {
 public:
  explicit Sample(Flags& flags) {
    flags.text({"NAME", "", "blinking, bleaching or noise", true}, name_);
    flags.text({"-o,--output", "FILE", "The .tif to write", true}, output_);
    replace_.declare(flags);
    summary_.declare(flags);
  }

  void execute(const Invocation& invocation) override {
    const auto movie = sampleReader().open({name_.startsWith("sample:") ? name_ : "sample:" + name_}, {}, false, {});
    saveSample(*movie, output_, ProgressBar().control(invocation.stop), replace_.value());
    summary_.give({{"frames", movie->frameCount()}}, {Text::tr("Frames: %1").arg(movie->frameCount())});
  }

 private:
  Summary summary_;
  ReplaceOption replace_;
  QString name_;
  QString output_;
};

const Registration<Sample> kSample({
    .name = "sample",
    .place = 70,
    .summary = "Write a built-in movie as a TIFF stack",
    .examples = {"blinking -o blinking.tif"},
});

}  // namespace
}  // namespace framepeak::cli
