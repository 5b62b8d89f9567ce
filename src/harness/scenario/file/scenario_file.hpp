// A scenario file, and the cases that it holds.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/level/level_cache.hpp"
#include "harness/scenario/file/overrides.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

class ScenarioFile {
 public:
  // Paths in the tree are taken from the folder of its file. The overrides also reach a policy in
  // a file of its own.
  explicit ScenarioFile(std::shared_ptr<const YamlTree> tree, const Overrides& overrides = {},
                        OverrideTally* tally = nullptr);
  static ScenarioFile load(const std::filesystem::path& path, const Overrides& overrides = {});

  static std::vector<std::string_view> top_keys();
  static bool is_policy(const YamlTree& tree);
  static bool is_requirements(const YamlTree& tree);

  const std::string& file() const { return tree_->file(); }
  // As written. A file without cases has one, whose name is empty.
  const std::vector<std::string>& case_names() const { return case_names_; }
  // Throws an InputError that suggests the nearest name.
  std::size_t case_index(const std::string& name) const;

  // Without one, the scenario is about a game alone.
  bool has_policy(std::size_t case_index) const;
  // For all that runs the model, so it refuses a scenario without a policy. `stand_in` takes the
  // place of the one that the file gives.
  Scenario read(std::size_t case_index, LevelCache& levels, Workers& workers,
                const std::shared_ptr<const Policy>& stand_in = nullptr) const;
  // With a policy or without.
  Scenario read_any(std::size_t case_index, LevelCache& levels, Workers& workers,
                    const std::shared_ptr<const Policy>& stand_in = nullptr) const;
  // The policy itself, or its path.
  Field policy_field(std::size_t case_index) const;
  // The policy's own file as the overrides leave it; null if none of them is about that file.
  std::shared_ptr<const YamlTree> edited_policy(std::size_t case_index) const {
    return edits_.empty() ? nullptr : edits_[case_index].policy;
  }
  LevelSource read_level_source(std::size_t case_index) const;
  bool has_golden(std::size_t case_index) const;
  // Of a top-level key that the file states.
  Place place_of(std::string_view key, std::size_t case_index) const;
  // The top-level map, in which `$name` takes the case's value.
  Field root(std::size_t case_index) const;

 private:
  struct Edit {
    const YamlNode* root;
    std::shared_ptr<const YamlTree> policy;
  };

  void find_cases();
  void edit(const Overrides& overrides, OverrideTally* tally);

  std::shared_ptr<const YamlTree> tree_;
  Space unstated_space_ = Space::sightline;
  std::vector<Field> cases_;
  std::vector<std::string> case_names_;
  std::vector<Edit> edits_;  // By case; empty without overrides.
};

}  // namespace sightline::inline scenario
