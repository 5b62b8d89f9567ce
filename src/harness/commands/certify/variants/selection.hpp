// Which scenes go together, and which few stand for all.
#pragma once

#include <span>
#include <vector>

#include "harness/level/level_cache.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline cmd_certify {

// Those that use the same features, the largest group first. A game that lacks a feature then
// skips no scene that it could play.
std::vector<std::vector<Scenario>> by_features(std::span<const Scenario> scenes);

// Groups that share their features, and are cheap enough to be played side by side.
std::vector<std::vector<Scenario>> in_batches(std::span<const Scenario> scenes);

// A few cheap and plain scenes that between them have a wall and every kind of event and state.
std::vector<Scenario> representatives(std::span<const Scenario> scenes, LevelCache& levels);

}  // namespace sightline::inline cmd_certify
