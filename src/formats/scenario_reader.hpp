#pragma once

#include "formats/level_cache.hpp"

namespace sightline {

// One case of a scenario file, from its top-level map.
Scenario read_scenario(const Field& top, LevelCache& levels, Workers& workers);

std::optional<Detail> read_golden_detail(const Field& top);

}  // namespace sightline
