#pragma once

#include "harness/level/level_cache.hpp"
#include "harness/scenario/scenario.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

// One case of a scenario file, from its top-level map. `stand_in` replaces its policy.
Scenario read_scenario(const Field& top, const std::string& case_name, LevelCache& levels,
                       Workers& workers, const std::shared_ptr<const Policy>& stand_in = nullptr);

std::optional<Detail> read_golden_detail(const Field& top);

}  // namespace sightline::inline scenario
