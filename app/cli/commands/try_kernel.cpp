#include "app/lab/try_kernel.h"

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/base/child_process.h"

namespace framepeak::cli {
namespace {

/// Not for users: both programs start it to run a kernel file, which may crash or never end.
class TryKernel final : public Command {
 public:
  explicit TryKernel(Flags& flags) { flags.text({"FILE", "", "The trial to run", true}, path_); }

  void execute(const Invocation& /*invocation*/) override {
    tryKernel(KernelTrial::read(path_), [](const QJsonObject& answer) { print(ChildProcess::answerLine(answer)); });
  }

 private:
  QString path_;
};

const Registration<TryKernel> kTryKernel({.name = "try-kernel", .place = 101});

}  // namespace
}  // namespace framepeak::cli
