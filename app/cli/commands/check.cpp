#include "core/diagnostics/check.h"

#include <QJsonDocument>
#include <QJsonObject>

#include "app/cli/console.h"
#include "app/cli/options.h"
#include "core/base/error.h"
#include "core/engine/device_choice.h"
#include "core/output/files/output_set.h"

namespace framepeak::cli {
namespace {

class CheckCommand final : public Command {
 public:
  explicit CheckCommand(Flags& flags) {
    summary_.declare(flags);
    flags.text({"-o,--output", "FILE", "Save the result as JSON, to compare with another machine's"}, output_);
    flags.text({"--device", "NAME", "Only this device, named as for `run` [all]"}, device_);
    replace_.declare(flags);
  }

  void execute(const Invocation& invocation) override {
    summary_.fitAround({output_});
    OutputSet files({}, replace_.value());
    OutputFile* const file = output_.isEmpty() ? nullptr : &files.add(output_, FileKind::Json);
    const DeviceList list =
        device_.isEmpty() ? invocation.backends.discover(invocation.stop)
                          : DeviceList{{chooseDevice(invocation.backends, device_, {}, 0, {}, {}, invocation.stop)}};
    const Check check = runCheck(invocation.backends, list, ProgressBar().control(invocation.stop));
    if (file) file->write(QJsonDocument(toJson(check)).toJson());
    files.commit();
    summary_.give(toJson(check), {checkReport(check)});
    if (!check.passed()) throw Error(Text::tr("Not every device passed the check."));
  }

 private:
  Summary summary_;
  QString output_;
  QString device_;
  ReplaceOption replace_;
};

const Registration<CheckCommand> kCheck({
    .name = "check",
    .place = 50,
    .summary = "Run the standard data on every device, and compare with the stored results",
    .examples = {"-o my-laptop.json", "--device gpu"},
});

}  // namespace
}  // namespace framepeak::cli
