// What a scenario or a policy takes from a file that it extends.
#pragma once

#include "loader/yaml/field.hpp"

namespace sightline::inline platform {

// Both are the top of a scenario, or both of a policy. New maps go into `nodes`.
const YamlNode& merge_files(const Field& base, const Field& child, YamlTree& nodes);

}  // namespace sightline::inline platform
