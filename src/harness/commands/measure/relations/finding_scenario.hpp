// A finding as a scenario that fails on the game for as long as it has the fault.
#pragma once

#include <string>

#include "harness/commands/measure/relations/relation.hpp"

namespace sightline::inline cmd_measure {

inline constexpr std::string_view finding_opening = "# Written by sightline measure";

std::string finding_yaml(const RelationFinding& finding, const Subject& subject);
// The scenario on which a game broke.
std::string broken_trial_yaml(const Trial& trial, const Subject& subject);

}  // namespace sightline::inline cmd_measure
