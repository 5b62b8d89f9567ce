// A probe as a scenario without a policy.
#pragma once

#include <string>

#include "harness/commands/measure/probes/probe.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline cmd_measure {

inline constexpr std::string_view probe_target = "thief";

// The kind of NPC that is measured, and the axes of its game.
struct Subject {
  std::string archetype;
  Space space = Space::sightline;
};

// Its level is only a recipe.
Scenario probe_scenario(const Probe& probe, const Subject& subject);

std::string ally_name(std::size_t index);
// The guard, or the first ally.
std::string watched_name(const Probe& probe);

// To the millisecond, and to the millimetre from a guard who looks along +X.
Nanoseconds as_time(double seconds);
Point as_offset(Spot spot);

}  // namespace sightline::inline cmd_measure
