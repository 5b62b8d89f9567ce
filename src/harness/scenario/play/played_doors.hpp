#pragma once

#include <vector>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

// The scenario's doors, with the spans in which they are there on the reference run. That is played
// only if NPCs open one.
std::vector<Door> doors_as_played(const Scenario& scenario);

}  // namespace sightline::inline scenario
