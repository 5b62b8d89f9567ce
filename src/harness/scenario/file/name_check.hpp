// Refuses the names that match nothing, where they stand.
#pragma once

#include "harness/scenario/scenario.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

// `top` is the map that the scenario was read from. One that is edited, as by --set, may have lost
// a name's match on purpose, so only typos are refused in it.
void check_names(const Field& top, const Scenario& scenario, bool is_edited);

// For a policy that no scenario is read with.
void check_names(const Field& field, const Policy& policy, bool is_edited);

}  // namespace sightline::inline scenario
