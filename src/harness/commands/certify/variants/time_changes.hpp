// Changes to what comes before and after a scenario. Until it starts, and again once it has ended,
// the actors that observe nothing wait behind the origin, out of everybody's range.
#pragma once

#include "harness/scenario/scenario.hpp"

namespace sightline::inline cmd_certify {

// The longest range of any sight or alert of the policy.
Micrometres longest_range(const Policy& policy);

// By at least `wait`, and so that each sight samples the same moments as before.
Scenario delayed(Scenario scenario, Ticks wait);

// The observers start elsewhere, and walk and turn to their places. Afterwards, while their targets
// stay, they look away, look back and leave, each for `hold`.
Scenario after_walking(Scenario scenario, Ticks hold);

// A door before each observer opens as the scenario starts, and its walls are doors that shut then.
// Afterwards, while all stay where they are, those open and the first shuts, each for `hold`.
Scenario behind_doors(Scenario scenario, Ticks hold);

// For a scenario of one wall. Once it has ended, the wall swings aside and back, and then rises and
// comes down; it rests for `hold` after each.
Scenario with_moving_wall(Scenario scenario, Ticks hold);

// For a scenario of one wall, which becomes a door that NPCs open. Once it has ended, the observer
// takes a short step towards it; it stays open for `hold`, and is then shut for as long.
Scenario with_npc_door(Scenario scenario, Ticks hold);

// Plays `second` in the level of `first`, at least `rest` after its end. Actors of one name are the
// same, with the team and body that they have in `first`.
Scenario in_sequence(Scenario first, Scenario second, Ticks rest);

}  // namespace sightline::inline cmd_certify
