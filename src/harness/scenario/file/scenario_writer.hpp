// A scenario's values as a file that reads well, and reads back as the same values.
// Its `routes` are left out: they are claims about the level and cast that were written by hand.
#pragma once

#include <filesystem>
#include <string>

#include "harness/scenario/scenario.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

// For a scenario that a program made, which has no mesh file and at most an empty behaviour script.
// The file names its policy as `policy_path`, or holds it if that is empty. `comment` goes on its
// first lines.
//
// Boxes and the navmesh are those of `scenario.recipe`. The level need not be loaded: the `object`
// of a door or a volume then counts the recipe's boxes.
std::string scenario_yaml(const Scenario& scenario, const std::string& policy_path = {},
                          const std::string& comment = {});

// For a file in `folder`. The policy, meshes and behaviour are as in `source`, the top-level map
// that the scenario first came from, so that later edits to their files reach the new one too.
// If `only_moved` is the one actor whose motion has changed since, so are the walks of the others.
std::string scenario_yaml(const Scenario& scenario, const Field& source,
                          const std::filesystem::path& folder, ActorId only_moved = nobody);

// "1.25s".
std::string yaml_time(Nanoseconds time);

}  // namespace sightline::inline scenario
