#pragma once

#include "harness/reference/dice.hpp"
#include "harness/reference/random_scenario.hpp"

namespace sightline::generated {

// A policy with the archetypes a, b and c, for the teams npc, watch, town and player.
Text random_policy(Dice& dice, std::int64_t tick_rate, Kind kind);

// It has the stances crouch and prone.
Text random_body(Dice& dice);

}  // namespace sightline::generated
