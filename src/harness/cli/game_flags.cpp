#include "harness/cli/game_flags.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/cli/flags.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/project_file.hpp"
#include "harness/trace/trace_reader.hpp"

namespace sightline::inline cli {

Option project_option() {
  return {"--project", "FILE", "In place of the nearest sightline.yaml; none for no project"};
}

Project project_flag(const Arguments& arguments) {
  const std::optional<std::string> file = arguments.find("--project");
  if (!file) return find_project({});
  return *file == "none" ? Project{} : read_project(Field(*load_plain_yaml(path_from_utf8(*file))));
}

std::vector<Option> with_launch_options(std::vector<Option> options) {
  options.insert(
      options.end(),
      {project_option(),
       {"--game", "COMMAND", "A game, started as in 'my-game {jobs}' or 'my-game {job} {trace}'"},
       {"--timeout", "TIME", "For each 10 minutes of a run that the game plays (default 60s)"}});
  return options;
}

std::vector<Option> with_game_options(std::vector<Option> options) {
  options = with_launch_options(std::move(options));
  options.insert(
      options.end(),
      {{"--tolerance", "TIME", "How far the game's events may be from the model's (default 0)"},
       {"--strict-ties", "", "Fail a game that decides an exact tie the other way"}});
  return options;
}

std::optional<GameOptions> game_flags(const Arguments& arguments, const Project& project) {
  const auto check = [](const std::string& text) { return GameCommand(text); };
  const bool is_flag = parse_flag(arguments, "--game", check).has_value();
  if (!is_flag && project.game.empty()) {
    for (const std::string flag : {"--tolerance", "--strict-ties", "--timeout"}) {
      if (arguments.has(flag)) throw InputError(flag + ": this needs --game");
    }
    return std::nullopt;
  }
  GameOptions game{.command = arguments.find("--game").value_or(project.game),
                   .conventions = project.conventions,
                   .side_by_side = jobs_flag(arguments),
                   .is_from_project = !is_flag};
  if (game.is_from_project) {
    blaming(project.game_place, "game", [&] { return check(game.command); });
    game.folder = project.file.parent_path();
  }
  game.tolerance = number_flag<Nanoseconds>(arguments, "--tolerance", any_span)
                       .value_or(project.tolerance.value_or(game.tolerance));
  game.timeout = number_flag<Nanoseconds>(arguments, "--timeout", any_span.above_zero())
                     .value_or(project.timeout.value_or(game.timeout));
  game.ties_fail = arguments.has("--strict-ties");
  return game;
}

std::vector<FrameRate> game_rates_flag(const Arguments& arguments, const Project& project,
                                       const std::optional<GameOptions>& game) {
  const bool is_flag = arguments.has("--fps");
  if (!game) return rates_flag(arguments);
  std::vector<FrameRate> rates = is_flag ? rates_flag(arguments) : project.rates;
  for (const FrameRate rate : rates) {
    if (GameCommand(game->command).can_play(rate)) continue;
    throw InputError({is_flag ? "" : path_text(project.file)},
                     fmt::format("{}fps: a command with {{fps}} plays whole rates only, and not {}",
                                 is_flag ? "--" : "", to_string(rate)));
  }
  return rates;
}

GameTrace load_game_trace(const std::filesystem::path& path, const Scenario& scenario,
                          const Project& project) {
  // A game's last frame may lie a hitch, or a stall, past the end.
  Nanoseconds latest = scenario.duration;
  for (const Interruption& one : scenario.interruptions)
    latest = std::max(latest, one.time + one.length);
  return parse_game_trace(read_trace_text(path), path_text(path), scenario, latest + seconds(1),
                          project.conventions);
}

GameQueue::Progress game_progress(Terminal& terminal) {
  return [&terminal](std::size_t played, std::size_t added) {
    if (terminal.progress_is_due())
      terminal.show_progress(fmt::format("the game is at job {} of {}", played, added));
  };
}

}  // namespace sightline::inline cli
