#include <QCoreApplication>
#include <QScopeGuard>

#include <clocale>
#include <csignal>
#include <span>

#include "app/backends.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/cli/interruption.h"
#include "core/base/error.h"

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#endif

namespace framepeak::cli {
namespace {

void prepareOutput() {
#ifdef Q_OS_WIN
  _setmode(_fileno(stdout), _O_BINARY);  // Standard output gets the same bytes as a file.
#else
  // A closed pipe or a limit on file sizes then fails the write, which is reported like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

/// Qt names every file in UTF-8, so it could only report such a file as missing.
void requireUtf8(std::span<char*> arguments) {
#ifndef Q_OS_WIN
  for (const QByteArrayView argument : arguments) {
    if (argument.isValidUtf8()) continue;
    throw Error(Text::tr("The name \"%1\" is not UTF-8, so Framepeak cannot use it; rename the file or folder.")
                    .arg(QString::fromUtf8(argument)));
  }
#else
  Q_UNUSED(arguments)  // Windows has its names in Unicode.
#endif
}

int runProgram(std::span<char*> rawArguments, const Stopwatch& sinceStart) {
  prepareOutput();
  const Interruption interruption;
  const std::optional<Error> error = errorFrom([&] {
    requireUtf8(rawArguments);
    const Request request = readCommandLine(QCoreApplication::arguments().mid(1));
    if (!request.command) return print(request.answer);
    request.command->execute({wireBackends(!request.noOpenCl), interruption.token(), sinceStart});
  });
  if (!error) return 0;
  // Whatever else went wrong after a signal, such as a pipe that closed with it, follows from the signal.
  if (interruption.token().stop_requested()) return Interruption::reportCancelled();
  if (error->kind() == Error::Kind::WouldReplace) {
    tell("framepeak-cli: " +
         Text::tr("%1 If you forgot the output's name, give one; to replace this file, add --replace.")
             .arg(error->message()));
    return 2;
  }
  tell("framepeak-cli: " + error->message());
  return error->kind() == Error::Kind::Usage ? 2 : 1;
}

}  // namespace
}  // namespace framepeak::cli

int main(int argc, char** argv) {
  const framepeak::Stopwatch sinceStart;
  new QCoreApplication(argc, argv);  // On the heap, since drawing figures replaces it with one that has fonts.
  const auto ending = qScopeGuard([] { delete QCoreApplication::instance(); });
  std::setlocale(LC_NUMERIC, "C");  // Qt has adopted the user's locale, in which OpenCL compilers may misread numbers.
  return framepeak::cli::runProgram(std::span(argv, argc).subspan(1), sinceStart);
}
