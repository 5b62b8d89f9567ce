// What a job says of the things that change between ticks.
#pragma once

#include <map>

#include "harness/platform/json.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline game {

// Each entry without its time, in the order in which they take effect.
using JobEntries = std::multimap<Nanoseconds, Json>;

JobEntries job_doors(const Scenario& scenario);
// Volumes, presence and the script.
JobEntries job_changes(const Scenario& scenario);

}  // namespace sightline::inline game
