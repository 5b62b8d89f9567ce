// Holds a scenario to the requirements beside its policy's file.
#pragma once

#include <vector>

#include "harness/scenario/scenario.hpp"
#include "harness/trace/failure.hpp"
#include "harness/trace/requirements/requirements.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline suite {

// Adds a failure for each that the reference run breaks, even by going past its bounds, unless
// `top`, the scenario's top-level map, says `past_bounds`.
void check_requirements(const Scenario& scenario, const Field& top, std::vector<Failure>& failures);

// Those that a game is held to as well: none for a scenario that says `past_bounds`.
std::vector<Requirement> policy_requirements(const Scenario& scenario, const Field& top);

}  // namespace sightline::inline suite
