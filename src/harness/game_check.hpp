// Plays a scenario through a game at each frame rate, and judges the game.
#pragma once

#include "harness/failure.hpp"
#include "harness/game.hpp"

namespace sightline {

// Adds to `failures` how the game departs. `mset` is the file of the scenario's navmesh.
GameResult check_game(const GameOptions& game, const Scenario& scenario, std::string_view mset,
                      const std::vector<FrameRate>& rates, std::vector<Failure>& failures);

}  // namespace sightline
