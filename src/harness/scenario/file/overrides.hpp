// `--set KEY=VALUE`: edits to a file's tree, made before the tree is read.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "loader/yaml/yaml_tree.hpp"

namespace sightline::inline scenario {

struct Override {
  std::string key;                 // As it was typed.
  std::vector<std::string> steps;  // From a scenario's top; those to a policy start with "policy".
  std::shared_ptr<const YamlTree> value;

  bool edits_policy() const { return steps.size() > 1 && steps.front() == "policy"; }
};

// They are made in order, so a later one wins.
using Overrides = std::vector<Override>;

// KEY is a dotted path, in which a list's items count from 0, as `noises.0.t` or `noises[0].t`.
// VALUE is YAML, and `null` removes the key.
Override parse_override(std::string_view key_and_value);
Override parse_override(std::string_view key, std::string_view value);

// Lets an override miss some files of many, as long as it finds its place in one. Wherever no
// tally is given, a miss is an InputError at once. Threads may share one.
class OverrideTally {
 public:
  void note(const Override& change, const std::optional<InputError>& miss, std::size_t depth = 0);
  // Call it once all files are loaded. Throws the nearest miss of an override that fitted none.
  void check(const Overrides& overrides) const;

 private:
  struct Outcome {
    bool fitted = false;
    std::size_t depth = 0;
    std::optional<InputError> miss;
  };

  mutable std::mutex mutex_;
  std::map<std::string, Outcome> outcomes_;
};

// The tree of a policy file, edited. An override of anything but the policy is a miss.
std::shared_ptr<const YamlTree> edit_policy(std::shared_ptr<const YamlTree> tree,
                                            const Overrides& overrides,
                                            OverrideTally* tally = nullptr);

// Edits below `root`, which the override's first `skipped` steps lead to, and returns the new root.
// A step through `$name` takes its value from `variables`. New nodes go into `tree`.
const YamlNode& edit_node(YamlTree& tree, const YamlNode& root, const YamlNode* variables,
                          const Override& change, std::size_t skipped, OverrideTally* tally);
// The root that is given may be the one that is returned.
const YamlNode& edit_node(YamlTree& tree, const YamlNode&& root, const YamlNode* variables,
                          const Override& change, std::size_t skipped,
                          OverrideTally* tally) = delete;

}  // namespace sightline::inline scenario
