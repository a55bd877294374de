#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "app/cli/flags.h"
#include "core/backends/backends.h"

namespace framepeak::cli {

/// What every command may use.
struct Invocation {
  Backends backends;
  std::stop_token stop;  ///< Set by Ctrl+C and SIGTERM.
  Stopwatch sinceStart;
};

/// One subcommand. Its constructor declares its flags; execute() follows once they are read, and fails by throwing
/// Error. To add a command, write one file in commands/ that ends in a Registration.
class Command {
 public:
  virtual ~Command() = default;
  virtual void execute(const Invocation& invocation) = 0;
};

struct CommandEntry {
  const char* name;
  int place;                 ///< In the list that --help prints.
  const char* summary = "";  ///< Without one, the command is left out of that list.
  QStringList examples;      ///< What follows the command's name.
  std::function<std::unique_ptr<Command>(Flags&)> create;
};

[[nodiscard]] std::vector<CommandEntry>& registeredCommands();

template <class ConcreteCommand>
struct Registration {
  explicit Registration(CommandEntry entry) {
    entry.create = [](Flags& flags) { return std::make_unique<ConcreteCommand>(flags); };
    registeredCommands().push_back(std::move(entry));
  }
};

}  // namespace framepeak::cli
