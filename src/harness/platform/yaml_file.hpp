#pragma once

#include <filesystem>
#include <memory>

#include "harness/platform/yaml_writer.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline platform {

// With all that it takes from the files that it `extends`.
std::unique_ptr<YamlTree> load_yaml(const std::filesystem::path& path);
// For a file that is no scenario or policy.
std::unique_ptr<YamlTree> load_plain_yaml(const std::filesystem::path& path);

// The file that a field names, from the folder of the field's own file.
std::filesystem::path read_path(const Field& field);

}  // namespace sightline::inline platform
