// The bake that is stored with a golden, because builds of Recast bake differently.
#pragma once

#include <optional>

#include "harness/level/level_cache.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/scenario/scenario.hpp"
#include "harness/trace/failure.hpp"

namespace sightline::inline suite {

// A golden need not have one, but one that it has must be its level's.
std::optional<Failure> check_kept_bake(const Scenario& scenario, LevelCache& levels);

// Stores, renews or removes it, and then says which: "wrote FILE".
std::optional<std::string> update_kept_bake(const Scenario& scenario, LevelCache& levels,
                                            OutputSet& updates);

}  // namespace sightline::inline suite
