// The definitions that follow from the keys' own descriptions: "policy", "body", "bake", a
// scenario's "behavior" and an actor's "part", with what they refer to.
#pragma once

#include "harness/commands/schema/shapes.hpp"

namespace sightline::inline cmd_schema::schema {

Properties policy_definitions();
Properties scenario_part_definitions();

}  // namespace sightline::inline cmd_schema::schema
