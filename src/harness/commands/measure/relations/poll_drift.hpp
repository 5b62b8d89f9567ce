// A guard who looks at set times must keep to them at every frame rate.
#pragma once

#include <vector>

#include "harness/commands/measure/probes/blinks.hpp"
#include "harness/commands/measure/relations/relation.hpp"

namespace sightline::inline cmd_measure {

// With the answers at each steady rate.
RelationResult judge_poll_drift(std::vector<Blinks> by_rate, Signal signal);

}  // namespace sightline::inline cmd_measure
