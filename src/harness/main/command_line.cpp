#include "harness/main/command_line.hpp"

#include <CLI/CLI.hpp>
#include <filesystem>
#include <sstream>

#include "harness/commands/commands.hpp"
#include "harness/platform/output_guard.hpp"
#include "harness/suite/golden.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/core/error.hpp"

namespace sightline {
namespace {

CLI::Option* declare(CLI::App& app, const Option& option) {
  if (option.name.starts_with('-') && option.value.empty()) {
    return app.add_flag(option.name)->description(option.help)->disable_flag_override();
  }
  CLI::Option* declared =
      app.add_option(option.name)->description(option.help)->type_name(option.value);
  if (option.count == Option::Count::many) {
    declared->expected(1, -1)->allow_extra_args(option.value.empty())->take_all();
  }
  return declared->required(option.count == Option::Count::required);
}

// Names the flag or the command that was probably meant.
void refuse_unknown_names(const std::vector<Command>& commands,
                          const std::vector<std::string>& words,
                          const std::vector<std::string>& unparsed) {
  if (words.size() < 2 || words[1].starts_with('-')) return;
  std::vector<std::string_view> names;
  const auto command = std::find_if(commands.begin(), commands.end(),
                                    [&](const Command& known) { return known.name == words[1]; });
  if (command == commands.end()) {
    for (const Command& known : commands) names.emplace_back(known.name);
    throw InputError(unknown_name("command", words[1], names));
  }
  if (unparsed.empty() || !unparsed.front().starts_with("--")) return;
  for (const Option& option : command->options) {
    const std::size_t start = option.name.find("--");
    if (start != std::string::npos) names.push_back(std::string_view(option.name).substr(start));
  }
  throw InputError(unknown_name("option", unparsed.front(), names));
}

}  // namespace

ExitStatus run_command_line(const std::vector<Command>& commands,
                            const std::vector<std::string>& words, Terminal& terminal) {
  CLI::App app("Simulates NPC perception, and checks it against expectations and golden traces.",
               "sightline");
  app.set_version_flag("--version", "sightline " SIGHTLINE_VERSION);
  app.require_subcommand(1);
  std::map<std::string, std::map<std::string, CLI::Option*>> declared;
  for (const Command& command : commands) {
    CLI::App& sub = *app.add_subcommand(command.name, command.summary);
    sub.footer("Example:\n  " + command.example);
    for (const Option& option : command.options)
      declared[command.name][option.name] = declare(sub, option);
  }
  app.footer(
      "Example:\n  sightline test scenarios\n\n"
      "Exit status: 0 passed, 1 a check failed, 2 bad input or usage, 3 something broke.");

  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend() - 1));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text, text);
    terminal.print(text.str());
    return ExitStatus::passed;
  } catch (const CLI::ParseError& error) {
    refuse_unknown_names(commands, words, app.remaining(true));
    throw InputError(words.size() < 2 ? "name a command\n\n" + app.help()
                                      : std::string(error.what()) + "; see --help");
  }

  const std::string chosen = app.get_subcommands().front()->get_name();
  std::map<std::string, std::vector<std::string>> values;
  for (const auto& [name, option] : declared[chosen]) values[name] = option->results();
  const auto command = std::find_if(commands.begin(), commands.end(),
                                    [&](const Command& known) { return known.name == chosen; });
  const OutputGuard guard(lies_among_goldens);
  return command->run(Arguments(words.front(), std::move(values)), terminal);
}

}  // namespace sightline
