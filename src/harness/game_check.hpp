// Plays a scenario through a game at each frame rate, and judges the game.
#pragma once

#include "formats/job_writer.hpp"
#include "harness/failure.hpp"
#include "harness/game.hpp"

namespace sightline {

// Adds to `failures` how the game departs.
GameResult check_game(const GameOptions& game, const Scenario& scenario, const JobWriter& job,
                      const std::vector<FrameRate>& rates, std::vector<Failure>& failures);

}  // namespace sightline
