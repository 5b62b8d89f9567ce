#pragma once

#include "formats/field.hpp"
#include "policy/policy.hpp"

namespace sightline {

// Reads the `behavior` keys of a policy and of its archetypes, once all else has been read.
void read_behavior(const Field& policy_field, Policy& policy);

}  // namespace sightline
