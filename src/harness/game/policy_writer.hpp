// A policy as JSON, which read_policy reads back. Every default is filled in, except those of keys
// with a feature, so that a game without it can read any policy that does not use it.
#pragma once

#include "harness/platform/json.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline game {

Json policy_json(const Policy& policy, Space space = Space::sightline);
Json body_json(const Body& body, Space space);

}  // namespace sightline::inline game
