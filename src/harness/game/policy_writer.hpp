// A policy as JSON, with every default filled in but those of the richer senses.
// read_policy reads it back.
#pragma once

#include "harness/platform/json.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline game {

Json policy_json(const Policy& policy);
Json body_json(const Body& body);

}  // namespace sightline::inline game
