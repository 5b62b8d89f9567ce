// `--against OLD`.
#pragma once

#include <filesystem>

#include "harness/scenario/file/scenario_file.hpp"

namespace sightline::inline cmd_map {

// The scenario as it was. OLD is a policy, a mesh, an older copy of a shared file that the scenario
// extends, or a whole scenario. `overrides` are those with which `file` was loaded.
Scenario read_older(const std::filesystem::path& old, const ScenarioFile& file,
                    std::size_t case_index, Overrides overrides, LevelCache& levels,
                    Workers& workers);

}  // namespace sightline::inline cmd_map
