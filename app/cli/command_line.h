#pragma once

#include "app/cli/command.h"

namespace framepeak::cli {

/// What the user asked for.
struct Request {
  std::unique_ptr<Command> command;  ///< Null if they asked for `answer` alone.
  QString answer;                    ///< The help or the version.
  bool noOpenCl = false;
};

/// `arguments` leave out the program's name. Throws a usage Error.
[[nodiscard]] Request readCommandLine(const QStringList& arguments);

}  // namespace framepeak::cli
