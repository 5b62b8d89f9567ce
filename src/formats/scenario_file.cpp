#include "formats/scenario_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/scenario_reader.hpp"
#include "formats/suggestion.hpp"
#include "formats/yaml_file.hpp"

namespace sightline {
namespace {

constexpr std::size_t most_cases = 100'000;

// A case's name goes into its golden's, which every system must be able to check out.
void check_case(const Field& field) {
  constexpr std::string_view barred = R"(/\:*?"<>|)";
  if (field.key().find_first_of(barred) != std::string_view::npos) {
    field.fail_at_key(
        fmt::format("cases: '{}' names a file, so it cannot hold any of {}", field.key(), barred));
  }
  field.entries();
}

}  // namespace

ScenarioFile::ScenarioFile(std::shared_ptr<const YamlTree> tree) : tree_(std::move(tree)) {
  const Field top(*tree_);
  if (is_policy(*tree_)) {
    top.require("archetypes")
        .fail_at_key("with 'archetypes' at the top, this is a policy and not a scenario");
  }
  if (!top.is_map()) top.fail("a scenario is a map with the keys policy, duration and actors");
  top.allow_keys({"description", "policy", "duration", "level", "actors", "noises", "damage",
                  "loop", "golden", "cases", "expect"});
  const std::optional<Field> cases = top.find("cases");
  if (!cases) {
    case_names_.emplace_back();
    return;
  }
  if (cases->named_entries(most_cases).empty()) cases->fail("name at least one case");
  cases_ = cases->entries();
  for (const Field& entry : cases_) {
    check_case(entry);
    case_names_.emplace_back(entry.key());
  }
}

ScenarioFile ScenarioFile::load(const std::filesystem::path& path) {
  return ScenarioFile(load_yaml(path));
}

bool ScenarioFile::is_policy(const YamlTree& tree) {
  const Field top(tree);
  return top.is_map() && top.find("archetypes");
}

bool ScenarioFile::is_requirements(const YamlTree& tree) {
  // A scenario with a stray key of this name must be refused, and not passed over.
  const Field top(tree);
  return top.is_map() && top.find("requirements") && top.entries().size() == 1;
}

std::size_t ScenarioFile::case_index(const std::string& name) const {
  const auto found = std::find(case_names_.begin(), case_names_.end(), name);
  if (found != case_names_.end()) return static_cast<std::size_t>(found - case_names_.begin());
  std::vector<std::string_view> names;
  if (!cases_.empty()) names.assign(case_names_.begin(), case_names_.end());
  throw InputError({file()}, unknown_name("case", name, names));
}

Scenario ScenarioFile::read(std::size_t case_index, LevelCache& levels, Workers& workers,
                            const std::shared_ptr<const Policy>& stand_in) const {
  try {
    Scenario scenario = read_scenario(root(case_index), levels, workers, stand_in);
    scenario.case_name = case_names_[case_index];
    return scenario;
  } catch (const InputError& error) {
    if (cases_.empty()) throw;
    throw InputError(error.place(),
                     fmt::format("{} (in case '{}')", error.cause(), case_names_[case_index]));
  }
}

LevelSource ScenarioFile::read_level_source(std::size_t case_index) const {
  return read_level(root(case_index).require("level"));
}

bool ScenarioFile::has_golden(std::size_t case_index) const {
  return read_golden_detail(root(case_index)).has_value();
}

Place ScenarioFile::place_of(std::string_view key, std::size_t case_index) const {
  return root(case_index).require(key).place();
}

Field ScenarioFile::root(std::size_t case_index) const {
  return Field(*tree_).with_variables(cases_.empty() ? std::nullopt
                                                     : std::optional(cases_[case_index]));
}

}  // namespace sightline
