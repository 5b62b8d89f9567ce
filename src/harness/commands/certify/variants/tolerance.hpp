// Fits scenarios to a game whose events may be early or late by `margin` ticks. What is briefer
// than that would pass whatever the game did, and what hangs on a finer timing would fail a sound
// one.
#pragma once

#include <vector>

#include "harness/level/level_cache.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline cmd_certify {

// Holds each pose for several margins. If the outcome still hangs on less than one, gives a quicker
// and a slower version in which it does not. There is always at least one.
std::vector<Scenario> paced_for(const Scenario& scenario, Ticks margin, LevelCache& levels);

// Lengthens a loaded scenario until no event lies within a margin of its end, on either side.
void end_quietly(Scenario& scenario, Ticks margin);

}  // namespace sightline::inline cmd_certify
