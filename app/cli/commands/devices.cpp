#include <QJsonObject>

#include "app/cli/options.h"
#include "core/pipeline/device_choice.h"

namespace framepeak::cli {
namespace {

class Devices final : public Command {
 public:
  explicit Devices(Flags& flags) { summary_.declare(flags); }

  void execute(const Context& context) override {
    const DeviceList list = context.backends.retest(context.stop);
    summary_.give(toJson(list), {deviceReport(list)});
  }

 private:
  Summary summary_;
};

const Registration<Devices> kDevices({
    .name = "devices",
    .place = 30,
    .summary = "List the built-in CPU and every OpenCL platform and device",
    .examples = {"--json"},
});

}  // namespace
}  // namespace framepeak::cli
