// The policy that comes nearest to a datasheet, as a start for one's own.
#pragma once

#include <string>

#include "harness/commands/measure/datasheet/datasheet.hpp"

namespace sightline::inline cmd_measure {

inline constexpr std::string_view nearest_policy_opening = "# Drafted by sightline measure";

// From the highest steady rate, whose times are the least late.
std::string nearest_policy(const Datasheet& sheet);

}  // namespace sightline::inline cmd_measure
