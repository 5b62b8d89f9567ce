#pragma once

#include <filesystem>
#include <memory>

#include "loader/yaml/field.hpp"

namespace sightline::inline platform {

std::unique_ptr<YamlTree> load_yaml(const std::filesystem::path& path);

// The file that a field names, from the folder of the field's own file.
std::filesystem::path read_path(const Field& field);

// Quoted only where it must be.
std::string yaml_scalar(std::string_view text);

}  // namespace sightline::inline platform
