// Holds a scenario to the routes that it expects, and to those that it rules out.
#pragma once

#include <vector>

#include "harness/scenario/scenario.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline suite {

// One for each that is wrong. Throws an InputError if a search cannot be made.
std::vector<Failure> check_routes(const Scenario& scenario);

}  // namespace sightline::inline suite
