#pragma once

#include "harness/scenario/scenario.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

// Refuses a patrol stop that its NPC could never reach. The scenario's level must be loaded.
void check_patrols(const Field& actors, const Scenario& scenario);

}  // namespace sightline::inline scenario
