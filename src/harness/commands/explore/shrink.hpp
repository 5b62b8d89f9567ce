// Takes from a run all that its problem does not need.
#pragma once

#include <functional>
#include <optional>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline cmd_explore {

// The last tick that the problem needs, if the run still has it. Every such run is kept.
using ShowsProblem = std::function<std::optional<Ticks>(const Scenario&)>;

// The level's last `loose_objects` objects may be left out too: they become doors that are never
// present.
Scenario shrink(Scenario run, Ticks last_needed, std::size_t loose_objects,
                const ShowsProblem& shows);

}  // namespace sightline::inline cmd_explore
