// A policy as one line of JSON, with every default filled in but those of the richer senses.
// read_policy reads it back.
#pragma once

#include <string>

#include "runtime/policy/policy.hpp"

namespace sightline::inline game {

std::string policy_json(const Policy& policy);
std::string body_json(const Body& body);

}  // namespace sightline::inline game
