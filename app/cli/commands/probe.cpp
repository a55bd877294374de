#include "app/discovery/probe.h"

#include <QJsonDocument>

#include "app/cli/command.h"
#include "app/cli/console.h"

namespace framepeak::cli {
namespace {

void answer(const QJsonObject& json) {
  print(QString("\n") + discovery::kAnswerMark + QJsonDocument(json).toJson(QJsonDocument::Compact));
}

/// Not for users: both programs start it to find their devices.
class Probe final : public Command {
 public:
  explicit Probe(Flags& flags) { flags.text({"--self-test", "ID", "Test this device, in place of listing all"}, id_); }

  void execute(const Invocation& invocation) override {
    id_.isEmpty() ? answer(discovery::listingAnswer()) : discovery::selfTest(invocation.backends, id_, answer);
  }

 private:
  QString id_;
};

const Registration<Probe> kProbe({.name = "probe", .place = 100});

}  // namespace
}  // namespace framepeak::cli
