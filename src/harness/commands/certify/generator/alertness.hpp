// Holds an observer at one alertness, for senses that work only then. A decoy out of all range does
// it with damage: plain to be detected or lost, hidden to be suspected.
#pragma once

#include "harness/commands/certify/generator/scene_builder.hpp"

namespace sightline::inline cmd_certify {

// The first tick on which the observer is so alert. Past any scene's end if it never is.
Ticks onset_of(State alertness, const Archetype& archetype, TickRate rate);

// The state of `when` in which the fewest of `rivals` work; of those, the soonest to be had.
State quietest_alertness(const std::vector<State>& when,
                         const std::vector<const std::vector<State>*>& rivals,
                         const Archetype& archetype, TickRate rate);

// Adds nothing to a scene whose alertness is `unknown`.
void add_decoy(SceneBuilder& scene);

}  // namespace sightline::inline cmd_certify
