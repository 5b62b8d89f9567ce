#pragma once

#include <memory>

#include "harness/scenario/scenario.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

// The `behavior` keys of a scenario and of its actors; null if there is none. The scenario's policy
// and actors must have been read.
std::shared_ptr<const BehaviorScript> read_script(const Field& top, const Scenario& scenario);

}  // namespace sightline::inline scenario
