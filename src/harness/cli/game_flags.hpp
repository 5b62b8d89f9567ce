// The project file, and the flags that take its place.
#pragma once

#include <optional>
#include <vector>

#include "harness/cli/command.hpp"
#include "harness/game/game_queue.hpp"
#include "harness/scenario/project.hpp"

namespace sightline::inline cli {

// --project.
Option project_option();
Project project_flag(const Arguments& arguments);

// --project, --game and --timeout; and with them those of the model's verdict.
std::vector<Option> with_launch_options(std::vector<Option> options);
std::vector<Option> with_game_options(std::vector<Option> options);

// Nothing if neither --game nor the project names a game. The command must have --jobs.
std::optional<GameOptions> game_flags(const Arguments& arguments, const Project& project);

// --fps, or else the project's rates, if any. Refuses one that the game cannot play.
std::vector<FrameRate> game_rates_flag(const Arguments& arguments, const Project& project,
                                       const std::optional<GameOptions>& game);

// A stored trace of this scenario, ours or a game's.
GameTrace load_game_trace(const std::filesystem::path& path, const Scenario& scenario,
                          const Project& project);

// Shows how many jobs have been played.
GameQueue::Progress game_progress(Terminal& terminal);

}  // namespace sightline::inline cli
