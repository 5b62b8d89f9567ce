// Many actors in one scenario. That is a test in itself, and it saves starting a game for each
// scene.
#pragma once

#include <span>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline cmd_certify {

// What a run costs: its ticks times its observers times its actors.
std::int64_t cost_of(std::span<const Scenario> scenarios);

// All at once, on a grid round the origin, out of each other's range. Their names gain the
// scenario's `file` as a prefix: "touch/npc".
Scenario side_by_side(std::span<const Scenario> scenarios);

// Copies the observers, or else the other actors, until there are at least this many of them. A
// copy stands where its original does, and does and suffers the same.
enum class Copied : bool { observers, targets };
Scenario crowded(Scenario scenario, Copied who, std::size_t count);

}  // namespace sightline::inline cmd_certify
