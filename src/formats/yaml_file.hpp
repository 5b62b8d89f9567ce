#pragma once

#include <filesystem>
#include <memory>

#include "formats/yaml_tree.hpp"

namespace sightline {

std::unique_ptr<YamlTree> load_yaml(const std::filesystem::path& path);

}  // namespace sightline
