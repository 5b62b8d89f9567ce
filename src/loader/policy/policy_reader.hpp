#pragma once

#include "loader/yaml/field.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline loader {

Policy read_policy(const Field& field);

// The keys that the field states replace the body's.
void read_body(const Field& field, Body& body);

}  // namespace sightline::inline loader
