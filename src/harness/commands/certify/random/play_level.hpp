// The level of random play: sheets, which only a mesh file can hold, and then the recipe's boxes.
#pragma once

#include <string>

#include "harness/level/level_cache.hpp"
#include "harness/scenario/features.hpp"

namespace sightline::inline cmd_certify {

// Takes out the objects that are never present, and bakes the navmesh if the recipe has one.
void rebuild_level(Scenario& scenario, LevelCache& levels);

// The sheets as an OBJ file; empty if there are none.
std::string sheets_obj(const Scenario& scenario);

// Makes the scenario do without a feature, as far as that does not lie in the policy.
void leave_out(Scenario& scenario, Feature feature);

}  // namespace sightline::inline cmd_certify
