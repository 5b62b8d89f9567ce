// Holds an observer at one alertness, for senses that work only then. A decoy out of all range does
// it with damage: plain to be detected or lost, hidden to be suspected.
#pragma once

#include "harness/commands/certify/generator/scene.hpp"

namespace sightline::inline cmd_certify {

// The first tick on which the observer is so alert. Past any scene's end if it never is.
Ticks onset_of(State mood, const Archetype& archetype, TickRate rate);

// The state of `when` in which the fewest of `rivals` work; of those, the soonest to be had.
State quietest_mood(const std::vector<State>& when,
                    const std::vector<const std::vector<State>*>& rivals,
                    const Archetype& archetype, TickRate rate);

// The scene with the decoy that its mood asks for.
Scene with_decoy(Scene scene, TickRate rate);

}  // namespace sightline::inline cmd_certify
