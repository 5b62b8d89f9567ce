// Changes to a whole Scenario that is laid out on ticks, and has no expectations yet.
#pragma once

#include <vector>

#include "harness/level/level_reader.hpp"
#include "harness/scenario/scenario.hpp"
#include "harness/scenario/scenario_times.hpp"

namespace sightline::inline cmd_certify {

// Changes the ids in noises, damage and cues to `ids[id]`. The actors stay where they are.
void renumber_actors(Scenario& scenario, const std::vector<ActorId>& ids);

// By name, as a Scenario must have them.
void sort_actors(Scenario& scenario);

// Gives the scenario a recipe of its own, which stays valid until the next call.
LevelRecipe& edit_recipe(Scenario& scenario);

// A layer that is not among these.
std::string solid_layer(const std::vector<std::string>& ignored);

// A time that takes effect on the tick `to`, and lies as far before it as `time` does before its.
Nanoseconds moved_to_tick(Nanoseconds time, Ticks to, TickRate rate);

}  // namespace sightline::inline cmd_certify
