#include "harness/commands/lint/lint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/commands/lint/checks.hpp"
#include "harness/platform/extended_files.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/behavior_mentions.hpp"
#include "harness/scenario/file/name_check.hpp"
#include "harness/suite/strays.hpp"
#include "harness/suite/suite.hpp"
#include "loader/policy/policy_inheritance.hpp"
#include "loader/policy/policy_reader.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_lint {
namespace {

namespace fs = std::filesystem;

struct FileResult {
  bool is_policy = false;
  bool is_requirements = false;
  bool is_shared = false;
  Warnings warnings;
  std::optional<InputError> error;
  std::vector<fs::path> policies;  // The files that its cases name.
  std::set<std::string> given_tags;
};

auto key_of(const Warning& warning) {
  return std::tuple(warning.place.file, warning.place.line, warning.place.column, warning.lint);
}

void lint_policy(const Field& field, const Policy& policy, Warnings& warnings) {
  const InheritedPolicy inherited(field);
  lint_tuning(inherited.field(), policy, warnings);
  lint_numbers(inherited.field(), policy, warnings);
  lint_behavior(policy, warnings);
}

void collect_scalars(const YamlNode& node, std::set<std::string_view>& scalars) {
  if (node.text.starts_with('$')) scalars.insert(node.text.substr(1));
  for (const YamlNode* child : node.children) collect_scalars(*child, scalars);
}

void check_case_values(const Field& top, Warnings& warnings) {
  const std::optional<Field> cases = top.find("cases");
  if (!cases) return;
  std::set<std::string_view> used;
  for (const Field& entry : top.entries()) {
    if (entry.key() != "cases") collect_scalars(entry.node(), used);
  }
  for (const Field& one : cases->entries()) {
    for (const Field& value : one.entries()) {
      if (used.contains(value.key())) continue;
      warnings.push_back(
          {Lint::unused_value, value.place(),
           fmt::format("case '{0}' sets '{1}', but nothing is written ${1}", one.key(),
                       value.key()),
           fmt::format("write ${} where the value belongs, or remove it", value.key())});
    }
  }
}

// What several cases share is told once.
void lint_cases(const ScenarioFile& file, LevelCache& levels, FileResult& result) {
  std::map<decltype(key_of({})), std::pair<Warning, std::size_t>> found;
  const std::vector<std::string>& names = file.case_names();
  for (std::size_t index = 0; index < names.size(); ++index) {
    Workers this_thread;
    const Scenario scenario = file.read_any(index, levels, this_thread);
    if (!scenario.has_policy) continue;  // The warnings rest on what the policy can sense.
    const Field top = file.root(index);
    const Field policy = top.require("policy");
    Warnings warnings;
    if (policy.is_scalar()) {
      result.policies.push_back(read_path(policy));
    } else {
      lint_policy(policy, *scenario.policy, warnings);
    }
    lint_scene(top, scenario, warnings);
    lint_placement(top, scenario, warnings);
    lint_cast(top, scenario, warnings);
    collect_given_tags(scenario, result.given_tags);
    for (Warning& warning : warnings) {
      warning.case_name = names[index];
      ++found.try_emplace(key_of(warning), warning, 0).first->second.second;
    }
  }
  for (auto& [key, tally] : found) {
    if (tally.second >= names.size()) tally.first.case_name.clear();
    result.warnings.push_back(std::move(tally.first));
  }
}

FileResult lint_file(const fs::path& path, LevelCache& levels, const Overrides& overrides,
                     OverrideTally& tally) {
  FileResult result;
  try {
    const std::shared_ptr<const YamlTree> tree = load_yaml(path);
    const Field top(*tree);
    result.is_shared = is_shared(*tree);
    if (result.is_shared) return result;  // It is checked as a part of those that extend it.
    if (ScenarioFile::is_policy(*tree)) {
      result.is_policy = true;
      const std::shared_ptr<const YamlTree> edited = edit_policy(tree, overrides, &tally);
      const Policy policy = read_policy(Field(*edited));
      check_names(Field(*edited), policy, !overrides.empty());
      lint_policy(Field(*edited), policy, result.warnings);
    } else if (ScenarioFile::is_requirements(*tree)) {
      result.is_requirements = true;
    } else {
      const ScenarioFile file(tree, overrides, &tally);
      check_case_values(top, result.warnings);
      lint_cases(file, levels, result);
    }
  } catch (const InputError& error) {
    result.error = error;
  }
  return result;
}

// "a/../b.yaml" is shown as "b.yaml", unless a link makes that another file.
fs::path tidied(const fs::path& path) {
  std::error_code absent;
  return fs::equivalent(path, path.lexically_normal(), absent) ? path.lexically_normal() : path;
}

}  // namespace

LintResult lint_paths(const std::vector<fs::path>& paths, Workers& workers,
                      const Overrides& overrides) {
  OverrideTally tally;
  LintResult total;
  LevelCache levels;
  std::set<fs::path> seen;
  std::set<std::string> errors;
  std::set<std::string> given_tags;
  std::vector<fs::path> policies;
  std::vector<fs::path> requirements;
  for (std::vector<fs::path> files = find_yaml_files(paths); !files.empty();) {
    std::erase_if(files, [&](const fs::path& file) {
      std::error_code unreadable;
      const fs::path identity = fs::canonical(file, unreadable);
      return !seen.insert(unreadable ? file : identity).second;
    });
    std::vector<FileResult> results(files.size());
    workers.run(files.size(), [&](std::size_t index) {
      results[index] = lint_file(files[index], levels, overrides, tally);
    });
    for (std::size_t index = 0; index < files.size(); ++index) {
      if (results[index].is_policy) policies.push_back(files[index]);
      if (results[index].is_requirements) requirements.push_back(files[index]);
    }
    files.clear();
    for (const FileResult& result : results) {
      if (!result.is_requirements && !result.is_shared) ++total.files;
      given_tags.insert(result.given_tags.begin(), result.given_tags.end());
      total.warnings.insert(total.warnings.end(), result.warnings.begin(), result.warnings.end());
      if (result.error && errors.insert(result.error->what()).second) {
        total.errors.push_back(*result.error);
      }
      for (const fs::path& policy : result.policies) files.push_back(tidied(policy));
    }
  }
  if (total.files == 0) throw InputError("there is no policy or scenario (a .yaml file) to lint");
  if (total.errors.empty()) tally.check(overrides);
  total.strays = stray_requirements(requirements, policies);

  Warnings& warnings = total.warnings;
  std::erase_if(warnings, [&](const Warning& warning) { return given_tags.contains(warning.tag); });
  std::sort(warnings.begin(), warnings.end(), [](const Warning& a, const Warning& b) {
    return std::pair(key_of(a), a.reason) < std::pair(key_of(b), b.reason);
  });
  // An alias puts one place in several archetypes.
  const auto is_same = [](const Warning& a, const Warning& b) { return key_of(a) == key_of(b); };
  warnings.erase(std::unique(warnings.begin(), warnings.end(), is_same), warnings.end());
  return total;
}

}  // namespace sightline::inline cmd_lint
