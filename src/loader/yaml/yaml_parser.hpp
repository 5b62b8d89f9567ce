#pragma once

#include <memory>
#include <string>

#include "loader/yaml/yaml_tree.hpp"

namespace sightline::inline loader {

// One YAML document. `file` names it in errors.
std::unique_ptr<YamlTree> parse_yaml(std::string bytes, const std::string& file);

}  // namespace sightline::inline loader
