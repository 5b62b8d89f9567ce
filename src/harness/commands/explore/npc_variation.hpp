// Variations for NPCs that move themselves: they have no path to edit, so they are given cause.
#pragma once

#include "harness/scenario/scenario.hpp"
#include "runtime/core/random.hpp"

namespace sightline::inline cmd_explore {

// The scenario, with each such NPC's positions in its run as keyframes.
Scenario with_played_paths(const Scenario& scenario);

// Another seed, and starts further along the way that they went.
void vary_npcs(Scenario& run, const Scenario& played, Random& random);

// The target makes noises near the NPC's way, and may start there.
void provoke(Scenario& run, const Scenario& played, ActorId npc, ActorId target, Random& random);

}  // namespace sightline::inline cmd_explore
