// Plays a scenario through a game at each frame rate, and judges the game.
#pragma once

#include "harness/game/game.hpp"
#include "harness/game/job_writer.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline game {

// Nothing if the game can be judged on this scenario.
std::optional<GameResult> not_checked(const GameTrace& game, const Scenario& scenario);

// Tells of the first few of a RateVerdict's ties.
Failure tie_failure(const std::string& file, std::vector<std::string> ties);

// Adds to `failures` how the game departs. Throws an InputError if the tolerance spans the run.
GameResult check_game(const GameOptions& game, const Scenario& scenario, const JobWriter& job,
                      const std::vector<FrameRate>& rates, std::vector<Failure>& failures);

}  // namespace sightline::inline game
