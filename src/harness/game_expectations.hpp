// Holds a game's trace against the expectations that its states and sightings can answer.
#pragma once

#include <vector>

#include "formats/game_trace.hpp"
#include "scenario/judge.hpp"

namespace sightline {

// Leaves out what would be met if the game's events were moved by up to `tolerance`.
std::vector<UnmetExpectation> unmet_by_game(const GameTrace& game, const Trace& reference,
                                            const Scenario& scenario, Nanoseconds tolerance);

}  // namespace sightline
