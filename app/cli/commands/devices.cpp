#include <QJsonObject>

#include "app/cli/options.h"
#include "core/engine/device_words.h"

namespace framepeak::cli {
namespace {

class Devices final : public Command {
 public:
  explicit Devices(Flags& flags) { summary_.declare(flags); }

  void execute(const Invocation& invocation) override {
    const DeviceList list = invocation.backends.retest(invocation.stop);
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
