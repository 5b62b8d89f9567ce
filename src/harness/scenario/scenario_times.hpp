// The times that a scenario states.
#pragma once

#include <functional>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

// Calls `visit` with each but the duration, `never` and those of expectations.
void for_each_time(Scenario& scenario, const std::function<void(Nanoseconds&)>& visit);

}  // namespace sightline::inline scenario
