#include "harness/commands/certify/policy_search.hpp"

#include "harness/platform/extended_files.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/project_file.hpp"
#include "harness/suite/file_search.hpp"
#include "harness/suite/strays.hpp"

namespace sightline::inline cmd_certify {
namespace {

enum class FileKind : std::uint8_t { policy, requirements, other };

FileKind kind_of_file(const std::filesystem::path& path) {
  try {
    const std::shared_ptr<const YamlTree> tree = load_yaml(path);
    if (ScenarioFile::is_requirements(*tree)) return FileKind::requirements;
    const Field top(*tree);
    const bool is_scenario =
        top.is_map() && (top.find("policy") || top.find("actors")) && !top.find("archetypes");
    return is_scenario || is_project(*tree) || is_shared(*tree) ? FileKind::other
                                                                : FileKind::policy;
  } catch (const InputError&) {
    return FileKind::policy;  // Reading it as one tells of the fault.
  }
}

}  // namespace

FoundPolicies find_policies(const std::vector<std::filesystem::path>& paths) {
  FoundPolicies found;
  std::vector<std::filesystem::path> requirements;
  for (const auto& [name, file] : search_paths(paths).files) {
    const FileKind kind = file.named ? FileKind::policy : kind_of_file(file.path);
    if (kind == FileKind::policy) found.files.push_back(file.path);
    if (kind == FileKind::requirements) requirements.push_back(file.path);
  }
  if (found.files.empty()) {
    throw InputError({path_text(paths.front())}, "there is no policy file in this folder");
  }
  found.strays = stray_requirements(requirements, found.files);
  return found;
}

}  // namespace sightline::inline cmd_certify
