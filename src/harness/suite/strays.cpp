#include "harness/suite/strays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>

#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/scenario_file.hpp"
#include "harness/suite/suite.hpp"
#include "harness/trace/requirements/requirements.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline suite {
namespace {

namespace fs = std::filesystem;

bool file_holds(const fs::path& file, bool (*is_kind)(const YamlTree&)) {
  try {
    return is_kind(*load_yaml(file));
  } catch (const InputError&) {
    return false;  // Whoever reads it tells of that.
  }
}

bool has_owner(const fs::path& file) {
  return std::ranges::any_of(yaml_files_in(file.parent_path()), [&](const fs::path& other) {
    std::error_code absent;
    // A policy that cannot be read is still the owner.
    const auto is_no_policy = [](const YamlTree& tree) { return !ScenarioFile::is_policy(tree); };
    return other.stem() == file.stem().stem() &&
           fs::equivalent(requirements_path(other), file, absent) &&
           !file_holds(other, is_no_policy);
  });
}

// One with a typo inside is known by its name.
bool may_be_requirements(const fs::path& file) {
  const auto is_other = [](const YamlTree& tree) {
    const Field top(tree);
    return top.is_map() && (top.find("archetypes") || top.find("actors"));
  };
  return file_holds(file, ScenarioFile::is_requirements) ||
         (lower_case(path_text(file.filename())).find("requirement") != std::string::npos &&
          !file_holds(file, is_other));
}

// By the name alone, so that a folder of scenarios is not read for each run of one of them.
bool seems_meant_for(const fs::path& file, const fs::path& policy) {
  const std::string name = lower_case(path_text(file.filename()));
  std::error_code absent;
  return name.starts_with(lower_case(path_text(policy.stem()))) ||
         (name.find("req") != std::string::npos && !fs::exists(requirements_path(policy), absent));
}

}  // namespace

std::vector<Gap> stray_requirements(const std::vector<fs::path>& requirements,
                                    const std::vector<fs::path>& policies) {
  std::map<std::string, Gap> strays;  // By absolute path, so that none comes twice.
  const auto add = [&](const fs::path& file, const std::string& right_name) {
    const std::string name = path_text(file.lexically_normal());
    strays.try_emplace(path_text(fs::absolute(file).lexically_normal()),
                       Gap{{name},
                           {name},
                           "no policy owns these requirements",
                           fmt::format("name the file {}, beside its policy", right_name)});
  };
  for (const fs::path& policy : policies) {
    for (const fs::path& file : yaml_files_in(policy.parent_path())) {
      if (seems_meant_for(file, policy) && may_be_requirements(file) && !has_owner(file)) {
        add(file, path_text(requirements_path(policy).filename()));
      }
    }
  }
  for (const fs::path& file : requirements) {
    if (!has_owner(file)) add(file, "POLICY.requirements.yaml");
  }
  std::vector<Gap> gaps;
  gaps.reserve(strays.size());
  for (auto& [name, gap] : strays) gaps.push_back(std::move(gap));
  return gaps;
}

}  // namespace sightline::inline suite
