#pragma once

#include <memory>
#include <string>

#include "formats/yaml_tree.hpp"

namespace sightline {

// One YAML document. `file` names it in errors.
std::unique_ptr<YamlTree> parse_yaml(std::string bytes, const std::string& file);

}  // namespace sightline
