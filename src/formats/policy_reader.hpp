#pragma once

#include "formats/field.hpp"
#include "policy/policy.hpp"

namespace sightline {

Policy read_policy(const Field& field);

// The keys that the field states replace the body's.
void read_body(const Field& field, Body& body);

}  // namespace sightline
