#include "app/discovery/probe.h"

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/base/child_process.h"

namespace framepeak::cli {
namespace {

void answer(const QJsonObject& json) {
  print(ChildProcess::answerLine(json));
}

/// Not for users: both programs start it to find their devices.
class Probe final : public Command {
 public:
  explicit Probe(Flags& flags) {
    flags.text({"--self-test", "ID", "Test this device, in place of listing all"}, id_);
    flags.text({"--of", "CODE", "Which self-test"}, test_);
  }

  void execute(const Invocation& /*invocation*/) override {
    id_.isEmpty() ? answer(discovery::listingAnswer()) : discovery::selfTest(id_, SelfTest::fromCode(test_), answer);
  }

 private:
  QString id_;
  QString test_ = SelfTest().code();
};

const Registration<Probe> kProbe({.name = "probe", .place = 100});

}  // namespace
}  // namespace framepeak::cli
