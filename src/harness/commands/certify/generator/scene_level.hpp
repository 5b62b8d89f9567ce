// The level of a generated scenario: its floor, its bounds, and loading it.
#pragma once

#include <optional>
#include <string_view>

#include "harness/level/level_cache.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline cmd_certify {

// A scenario with off-mesh links gets a second floor, so high above the first.
inline constexpr Micrometres deck_height = metres(3);

inline constexpr std::string_view reach_limit =
    "its scenario would reach past 100 km, or 1.3 km of navmesh";

bool needs_navmesh(const Scenario& scenario);

// Adds one open floor at this height, with its navmesh, if a sense needs that. Absent if the
// scenario lasts or reaches past what a file may state.
std::optional<Scenario> completed(Scenario scenario, Micrometres floor_height = {});

// For a scenario whose level is only a recipe.
void load_level(Scenario& scenario, LevelCache& levels);

}  // namespace sightline::inline cmd_certify
