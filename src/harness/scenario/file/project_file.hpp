// Finds and reads sightline.yaml.
#pragma once

#include "harness/scenario/project.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

Project read_project(const Field& top);

// A scenario, a policy or requirements may have the same name.
bool is_project(const YamlTree& tree);

// That of the folder or the nearest above it, within its repository; or else an empty one.
Project find_project(const std::filesystem::path& folder);

// One rate, or a list.
std::vector<FrameRate> read_frame_rates(const Field& field);

}  // namespace sightline::inline scenario
