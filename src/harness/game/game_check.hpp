// Plays a scenario through a game at each frame rate, and judges the game.
#pragma once

#include "harness/game/game_queue.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline game {

// Nothing if the game can be judged on this scenario.
std::optional<GameResult> not_checked(const GameTrace& game, const Scenario& scenario);

// Tells of the first few of a RateVerdict's ties.
Failure tie_failure(const std::string& file, std::vector<std::string> ties);

// The jobs that check_game needs. Of the default rates, those that the command can play.
std::vector<QueuedJob> queue_game(GameQueue& queue, const std::shared_ptr<const Scenario>& scenario,
                                  const std::vector<FrameRate>& rates);

// Adds to `failures` how the game departs. Throws an InputError if the tolerance spans the run.
GameResult check_game(GameQueue& queue, const Scenario& scenario,
                      const std::vector<QueuedJob>& jobs, std::vector<Failure>& failures);

}  // namespace sightline::inline game
