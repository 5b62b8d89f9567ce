// The YAML files under some paths, and the goldens beside them.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/suite/suite.hpp"

namespace sightline::inline suite {

struct FoundFile {
  std::filesystem::path path;
  bool named = false;  // By the user; a policy is then a mistake, and not skipped.
};

struct FoundFiles {
  std::map<std::string, FoundFile> files;  // By absolute path, so that none comes twice.
  std::map<std::string, std::filesystem::path> golden_folders;
  std::set<std::filesystem::path> visited;
};

std::string absolute_name(const std::filesystem::path& path);
bool is_folder(const std::filesystem::path& path);

// Throws an InputError for a path that does not exist, or a folder that cannot be listed.
FoundFiles search_paths(const std::vector<std::filesystem::path>& paths);

// The goldens that none of `runs` owns, nor any file that was not read.
std::vector<std::filesystem::path> find_orphans(const FoundFiles& found,
                                                const std::vector<SuiteRun>& runs);

}  // namespace sightline::inline suite
