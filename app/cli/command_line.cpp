#include "app/cli/command_line.h"

#include <CLI/CLI.hpp>

#include <QFileInfo>

#include <algorithm>

#include "core/base/error.h"
#include "core/input/folders.h"

namespace framepeak::cli {
namespace {

constexpr const char* kFooter = R"(
An INPUT is a TIFF file, several files, a folder, or sample:blinking, :bleaching or :noise.
Frames and channels count from 1; x and y count from 0 at the top left.
Exit status: 0 done, 1 failed, 2 wrong usage.

Examples:
  framepeak-cli run movie.tif --csv maxima.csv
  framepeak-cli run sample:blinking --sum sum.png --zoom 4
  framepeak-cli run --help)";

class Cli11Flags final : public Flags {
 public:
  explicit Cli11Flags(CLI::App& app) : app_(app) {}

  void group(const char* heading) override { app_.option_defaults()->group(heading); }

  void value(const Flag& flag, std::function<void(const QString&)> read) override {
    addOption(flag, [flag, read = std::move(read)](const QStringList& texts) {
      if (texts.size() > 1)
        throw Error(Text::tr("%1 is given more than once.").arg(QString(flag.names)), Error::Kind::Usage);
      read(texts.front());
    });
  }

  void repeated(const Flag& flag, QStringList& values) override {
    addOption(flag, [&values](const QStringList& texts) { values = texts; });
  }

  void toggle(const char* names, const char* help, bool& isOn) override {
    app_.add_flag_callback(
        names, [&isOn] { isOn = true; }, help);
  }

  void arguments(const char* name, const char* help, QStringList& values, bool areRequired) override {
    const auto collect = [&values](const CLI::results_t& results) {
      for (const std::string& result : results) values << QString::fromStdString(result);
      return true;
    };
    app_.add_option(name, CLI::callback_t(collect), help)
        ->expected(1, -1)
        ->take_all()
        ->allow_extra_args()
        ->required(areRequired);
  }

 private:
  void addOption(const Flag& flag, std::function<void(const QStringList&)> read) {
    const auto check = [flag, read = std::move(read)](const CLI::results_t& values) {
      QStringList texts;
      for (const std::string& value : values) {
        texts << QString::fromStdString(value);
        // An unset shell variable must not pass for a flag that was left out, nor the next flag for a file's name.
        if ((value.empty() && !flag.isValueOptional) || value.starts_with("--"))
          refuse(flag, Text::tr("a value"), texts.back());
        if (QByteArray(flag.valueName) == "FILE" || QByteArray(flag.valueName) == "FOLDER")
          texts.back() = asLocalPath(texts.back());
      }
      read(texts);
      return true;
    };
    CLI::Option* const option = app_.add_option(flag.names.toStdString(), CLI::callback_t(check), flag.help)
                                    ->take_all()
                                    ->type_name(flag.valueName)
                                    ->required(flag.isRequired);
    if (flag.isValueOptional) option->expected(0, 1);
  }

  CLI::App& app_;
};

std::string examplesOf(const CommandEntry& entry) {
  QString text = "\nExamples:";
  for (const QString& example : entry.examples) text += QString("\n  framepeak-cli %1 %2").arg(entry.name, example);
  return text.toStdString();
}

void declareCommonFlags(Flags& flags, Request& request) {
  flags.group("Options");
  flags.toggle("--no-opencl", "Load no OpenCL driver; use the built-in CPU alone", request.noOpenCl);
}

Error usageError(const CLI::App& app, const CLI::ParseError& error) {
  QString cause = QString::fromUtf8(error.what());
  QString command = "framepeak-cli";
  if (!app.get_subcommands().empty()) {
    command += ' ' + QString::fromStdString(app.get_subcommands().front()->get_name());
  } else if (app.remaining_size() > 0) {
    cause = Text::tr("\"%1\" is not a command").arg(QString::fromStdString(app.remaining().front()));
  } else {
    cause = Text::tr("Name a command, such as run");
  }
  return Error(Text::tr("%1; see \"%2 --help\".").arg(cause, command), Error::Kind::Usage);
}

}  // namespace

std::vector<CommandEntry>& registeredCommands() {
  static std::vector<CommandEntry> commands;
  return commands;
}

Request readCommandLine(const QStringList& arguments) {
  Request request;
  CLI::App app("Finds the local maxima of frame differences in TIFF movies.", "framepeak-cli");
  app.allow_windows_style_options(false);
  app.require_subcommand(1);
  app.footer(kFooter);
  app.get_formatter()->column_width(26);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.set_version_flag("--version", "framepeak-cli " FRAMEPEAK_VERSION);
  Cli11Flags programFlags(app);
  declareCommonFlags(programFlags, request);

  std::ranges::sort(registeredCommands(), {}, &CommandEntry::place);
  std::map<const CLI::App*, std::unique_ptr<Command>> commands;
  for (const CommandEntry& entry : registeredCommands()) {
    CLI::App* const subcommand = app.add_subcommand(entry.name, entry.summary);
    subcommand->group(*entry.summary ? "Commands" : "")->footer(examplesOf(entry));
    Cli11Flags flags(*subcommand);
    commands[subcommand] = entry.create(flags);
    declareCommonFlags(flags, request);
  }

  std::vector<std::string> lastFirst;
  for (const QString& argument : arguments) {
    // CLI11 would take a folder named like "[a,b]" for a list.
    const bool looksLikeList = argument.startsWith('[') && argument.endsWith(']') && QFileInfo::exists(argument);
    lastFirst.push_back((looksLikeList ? "./" + argument : argument).toStdString());
  }
  std::ranges::reverse(lastFirst);
  try {
    app.parse(lastFirst);
    request.command = std::move(commands[app.get_subcommands().front()]);
  } catch (const CLI::CallForVersion& version) {
    request.answer = QString::fromUtf8(version.what());
  } catch (const CLI::CallForHelp&) {
    request.answer = QString::fromStdString(app.help()).trimmed();
  } catch (const CLI::ParseError& error) {
    throw usageError(app, error);
  }
  return request;
}

}  // namespace framepeak::cli
