// Holds a game's trace against the expectations that its states and sightings can answer.
#pragma once

#include <vector>

#include "harness/scenario/play/judge.hpp"
#include "harness/trace/game_trace.hpp"

namespace sightline::inline game {

// Leaves out what would be met if the game's events were moved by up to `tolerance`.
std::vector<UnmetExpectation> unmet_by_game(const GameTrace& game, const Trace& reference,
                                            const Scenario& scenario, Nanoseconds tolerance);

}  // namespace sightline::inline game
