// yaml-cpp reads 3 MB a second, which would be an eighth of a crowd's whole run. LibYAML is ten
// times as fast, so it gets the first try at a large, generated file.
#pragma once

#include <memory>
#include <string>

#include "loader/yaml/yaml_tree.hpp"

namespace sightline::inline platform {

// The tree that parse_yaml would give for this decoded text. Null for an error or anything unusual
// (anchors, tags), on which parse_yaml alone decides, and in a build without LibYAML.
std::unique_ptr<YamlTree> parse_bulk_yaml(const std::string& text, const std::string& file);

}  // namespace sightline::inline platform
