#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/output/output_table.h"

namespace framepeak::cli {
namespace {

/// Prints the table of outputs for the Slurm script: each flag, its usual file name, and whether it stays with its
/// shard, merges, or follows from the merged events.
class OutputsCommand final : public Command {
 public:
  explicit OutputsCommand(Flags& /*flags*/) {}

  void execute(const Invocation& /*invocation*/) override {
    for (const OutputKind& kind : outputKinds()) {
      if (*kind.help == '\0') continue;
      const char* fate = kind.merging == Merging::None         ? "stays"
                         : kind.merging == Merging::FromEvents ? "follows"
                                                               : "merges";
      print(QStringList{kind.flag, kind.fileName, fate}.join(' '));
    }
  }
};

const Registration<OutputsCommand> kOutputs({.name = "outputs", .place = 900});

}  // namespace
}  // namespace framepeak::cli
