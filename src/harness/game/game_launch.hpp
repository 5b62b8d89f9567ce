// Starts a game on one job, and reads the trace that it leaves.
#pragma once

#include <variant>

#include "harness/game/game.hpp"
#include "harness/game/job_writer.hpp"

namespace sightline::inline game {

// Splits at spaces outside quotes. Throws an InputError for a command that could not work.
std::vector<std::string> split_game_command(const std::string& command);

std::variant<GameTrace, GameFault> launch_game(const GameOptions& game, const Scenario& scenario,
                                               const JobWriter& job, FrameRate rate);

}  // namespace sightline::inline game
