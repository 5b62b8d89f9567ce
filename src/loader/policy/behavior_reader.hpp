#pragma once

#include "loader/yaml/field.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline loader {

// Reads the `behavior` keys of a policy and of its archetypes, once all else has been read.
void read_behavior(const Field& policy_field, Policy& policy);

}  // namespace sightline::inline loader
