#include "harness/scenario/file/scenario_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/platform/extended_files.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/name_check.hpp"
#include "harness/scenario/file/project_file.hpp"
#include "harness/scenario/file/scenario_reader.hpp"
#include "loader/policy/policy_reader.hpp"
#include "loader/text/suggestion.hpp"

namespace sightline::inline scenario {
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

// Its level may still be baked or inspected.
void refuse_if_shared(const YamlTree& tree) {
  if (!is_shared(tree)) return;
  Field(tree).require("shared").fail(
      "this file is only there to be extended; name one that extends it");
}

}  // namespace

ScenarioFile::ScenarioFile(std::shared_ptr<const YamlTree> tree, const Overrides& overrides,
                           OverrideTally* tally)
    : tree_(std::move(tree)) {
  const Field top(*tree_);
  if (is_policy(*tree_)) {
    top.require("archetypes")
        .fail_at_key("with 'archetypes' at the top, this is a policy and not a scenario");
  }
  if (!top.is_map()) top.fail("a scenario is a map with the keys policy, duration and actors");
  if (const auto stray = top.find("archetypes"))
    stray->fail_at_key("in a scenario, 'archetypes' belongs under 'policy'; indent it");
  top.allow_keys(top_keys());
  if (!top.find("policy") && !top.find("space"))
    unstated_space_ = find_project(path_from_utf8(file()).parent_path()).conventions.space;
  if (overrides.empty()) {
    find_cases();
  } else if (tally != nullptr) {
    edit(overrides, tally);
  } else {
    OverrideTally over_the_cases;
    edit(overrides, &over_the_cases);
    over_the_cases.check(overrides);
  }
}

std::vector<std::string_view> ScenarioFile::top_keys() {
  return {"description", "space",       "policy",    "duration", "level",   "actors", "noises",
          "damage",      "script",      "seed",      "loop",     "golden",  "cases",  "expect",
          "behavior",    "past_bounds", "unmatched", "stagger",  "extends", "shared"};
}

void ScenarioFile::find_cases() {
  const std::optional<Field> cases = Field(*tree_).find("cases");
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

// A path may lead through `$name`, so each case is edited by itself.
void ScenarioFile::edit(const Overrides& overrides, OverrideTally* tally) {
  const auto tree = std::make_shared<YamlTree>(tree_);
  tree_ = tree;
  for (const Override& change : overrides) {
    if (change.steps.front() != "cases") continue;
    tree->set_root(edit_node(*tree, tree->root(), nullptr, change, 0, tally));
  }
  find_cases();

  std::map<std::filesystem::path, std::shared_ptr<const YamlTree>> policies;
  for (std::size_t index = 0; index < case_names_.size(); ++index) {
    Edit& edit = edits_.emplace_back(Edit{&tree->root()});
    const YamlNode* variables = cases_.empty() ? nullptr : &cases_[index].node();
    Overrides of_policy_file;
    for (const Override& change : overrides) {
      if (change.edits_policy() && has_policy(index) && policy_field(index).is_scalar()) {
        of_policy_file.push_back(change);
      } else if (change.steps.front() != "cases") {
        if (change.steps.front() == "policy" && !of_policy_file.empty()) {
          throw InputError(
              fmt::format("--set {}: a later --set replaces the whole policy; put that one first",
                          of_policy_file.front().key));
        }
        edit.root = &edit_node(*tree, *edit.root, variables, change, 0, tally);
      }
    }
    if (of_policy_file.empty()) continue;
    const Field field = policy_field(index);
    const std::filesystem::path path = read_path(field);
    auto& policy = policies[path];
    if (!policy) {
      policy = edit_policy(blaming(field.place(), "policy", [&] { return load_yaml(path); }),
                           of_policy_file, tally);
    }
    edit.policy = policy;
  }
}

ScenarioFile ScenarioFile::load(const std::filesystem::path& path, const Overrides& overrides) {
  return ScenarioFile(load_yaml(path), overrides);
}

bool ScenarioFile::is_policy(const YamlTree& tree) {
  // A scenario whose 'archetypes' lost its indent must be refused, and not skipped.
  constexpr std::array<std::string_view, 5> scenario_keys{"policy", "duration", "actors", "expect",
                                                          "cases"};
  const Field top(tree);
  const auto is_there = [&](std::string_view key) { return top.find(key).has_value(); };
  return top.is_map() && is_there("archetypes") && std::ranges::none_of(scenario_keys, is_there);
}

bool ScenarioFile::is_requirements(const YamlTree& tree) {
  // A scenario with a stray key of this name must be refused, and not skipped.
  const Field top(tree);
  return top.is_map() && top.find("requirements") && top.entries().size() == 1 && !is_project(tree);
}

std::size_t ScenarioFile::case_index(const std::string& name) const {
  const auto found = std::find(case_names_.begin(), case_names_.end(), name);
  if (found != case_names_.end()) return static_cast<std::size_t>(found - case_names_.begin());
  std::vector<std::string_view> names;
  if (!cases_.empty()) names.assign(case_names_.begin(), case_names_.end());
  throw InputError({file()}, unknown_name("case", name, names));
}

bool ScenarioFile::has_policy(std::size_t case_index) const {
  return root(case_index).find("policy").has_value();
}

Field ScenarioFile::policy_field(std::size_t case_index) const {
  if (const auto policy = root(case_index).find("policy")) return *policy;
  root(case_index)
      .fail(
          "'policy' is missing; without one, only a game can play this, as in 'sightline test "
          "--game COMMAND'");
}

Scenario ScenarioFile::read(std::size_t case_index, LevelCache& levels, Workers& workers,
                            const std::shared_ptr<const Policy>& stand_in) const {
  refuse_if_shared(*tree_);
  if (!stand_in) policy_field(case_index);
  return read_any(case_index, levels, workers, stand_in);
}

Scenario ScenarioFile::read_any(std::size_t case_index, LevelCache& levels, Workers& workers,
                                const std::shared_ptr<const Policy>& stand_in) const {
  refuse_if_shared(*tree_);
  try {
    std::shared_ptr<const Policy> policy = stand_in;
    if (const auto edited = edited_policy(case_index); edited && !policy) {
      policy = std::make_shared<Policy>(read_policy(Field(*edited)));
    }
    Scenario scenario =
        read_scenario(root(case_index), case_names_[case_index], levels, workers, policy);
    if (!stand_in && scenario.has_policy) check_names(root(case_index), scenario, !edits_.empty());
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
  return Field(*tree_, edits_.empty() ? tree_->root() : *edits_[case_index].root)
      .with_space(unstated_space_)
      .with_variables(cases_.empty() ? std::nullopt : std::optional(cases_[case_index]));
}

}  // namespace sightline::inline scenario
