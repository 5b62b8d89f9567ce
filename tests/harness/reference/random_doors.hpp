// Doors and off-mesh links for the generated scenarios.
#pragma once

#include "harness/reference/dice.hpp"

namespace sightline::generated {

// A value of `npcs_open`, or more often nothing.
Text random_opening(Dice& dice);

// For the keep: boxes that fill all or part of its doorways, and links between its rooms.
Entries random_doorways(Dice& dice);
Entries random_links(Dice& dice);

}  // namespace sightline::generated
