// Holds a game's trace of random play against the reference model.
#pragma once

#include "harness/game/game_comparison.hpp"

namespace sightline::inline cmd_certify {

// The departures that no edge explains. Only a trace that differs at all pays for finding those.
Comparison judge_play(const Scenario& scenario, GameTrace game, Nanoseconds tolerance);

}  // namespace sightline::inline cmd_certify
