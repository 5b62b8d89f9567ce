#pragma once

#include "harness/scenario/scenario.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

std::vector<std::string_view> expectation_keys();

// One line of `expect`. Refuses one that could not fail. The scenario's actors and duration must be
// read.
std::vector<Expectation> read_expectation(const Field& field, const Scenario& scenario);

}  // namespace sightline::inline scenario
