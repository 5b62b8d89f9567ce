// `extends` at the top of a scenario or a policy, and of a policy inside a scenario.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "loader/yaml/yaml_tree.hpp"

namespace sightline::inline platform {

// Wherever one file is extended, another is read in its place.
struct FileSwap {
  std::filesystem::path named;
  std::filesystem::path read;
};

// The tree with all that it inherits, and without `extends`. Every value keeps its own file.
std::unique_ptr<YamlTree> with_inherited(std::unique_ptr<YamlTree> tree, const FileSwap& swap = {});

// All that a file extends, directly or not, as far as they can be read. A missing one is listed.
std::vector<std::filesystem::path> extended_files(const std::filesystem::path& path);

// Whether it says `shared: true`: it is only there to be extended.
bool is_shared(const YamlTree& tree);

}  // namespace sightline::inline platform
