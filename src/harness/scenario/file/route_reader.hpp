#pragma once

#include "harness/scenario/scenario.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

// Whether this item of `expect` is about a route, and not about the scenario's own run.
bool is_route_expectation(const Field& item);

RouteExpectation read_route_expectation(const Field& item, const Scenario& scenario);

}  // namespace sightline::inline scenario
