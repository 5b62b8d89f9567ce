#include "harness/scenario/file/overrides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "harness/scenario/file/scenario_file.hpp"
#include "loader/text/suggestion.hpp"
#include "loader/text/text_encoding.hpp"
#include "loader/yaml/key_reader.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/core/text.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline scenario {
namespace {

using Kind = YamlNode::Kind;
using Nodes = std::vector<const YamlNode*>;

// The maps whose keys the author chooses. A path leads only through names that a file has, while
// any other map that it leaves out is made on the way.
constexpr std::array<std::string_view, 17> maps_of_names{
    "archetypes",  "sight",   "actors",    "boxes",   "sheets",   "cases",
    "volumes",     "meshes",  "by_stance", "stances", "graphs",   "modes",
    "action_sets", "actions", "task_sets", "tasks",   "stand_ins"};

[[noreturn]] void refuse(std::string_view key, const std::string& cause) {
  throw InputError(fmt::format("--set {}: {}", key, cause));
}

std::vector<std::string> split_steps(std::string_view key) {
  std::vector<std::string> steps(1);
  for (const char letter : key) {
    if (letter == '.' || letter == '[') {
      steps.emplace_back();
    } else if (letter != ']') {
      steps.back() += letter;
    }
  }
  if (steps.size() > YamlTree::max_depth || std::count(steps.begin(), steps.end(), "") > 0) {
    refuse(key, "write the key as a path with dots, as in actors.guard.facing");
  }
  return steps;
}

struct Miss {
  const YamlNode* node;
  std::size_t depth;
  std::string cause;
};

class Editor {
 public:
  Editor(YamlTree& tree, const YamlNode* variables, const Override& change)
      : tree_(tree), variables_(variables), steps_(change.steps), value_(change.value->root()) {}

  const std::optional<Miss>& miss() const { return miss_; }

  // Null after a miss. `inherited` is what stands at this place in the archetypes that it extends.
  const YamlNode* edit(const YamlNode& written, std::size_t depth, const Nodes& inherited) {
    const YamlNode* given = written.is_variable() && variables_ != nullptr
                                ? variables_->find(written.text.substr(1))
                                : nullptr;
    const YamlNode& node = given != nullptr ? *given : written;
    if (node.kind == Kind::scalar) {
      return fail(node, depth,
                  fmt::format("'{}' is the single value '{:.60}', with no '{}' in it",
                              steps_[depth - 1], node.text, steps_[depth]));
    }
    return node.kind == Kind::list ? edit_list(node, depth) : edit_map(node, depth, inherited);
  }

 private:
  bool removes() const { return value_.kind == Kind::null; }

  const YamlNode* fail(const YamlNode& node, std::size_t depth, std::string cause) {
    miss_ = {&node, depth, std::move(cause)};
    return nullptr;
  }

  // A copy that messages place at `place`.
  const YamlNode* adopt(YamlNode node, const YamlNode& place) {
    Nodes children;
    for (const YamlNode* child : node.children) children.push_back(adopt(*child, place));
    node.children = children;
    // Its paths start at the file that is edited, even if it replaces an inherited value.
    const YamlNode& own = tree_.place_of(place).file == tree_.file() ? place : tree_.root();
    node.file = nullptr;
    node.line = own.line;
    node.column = own.column;
    node.overridden = true;
    return &tree_.add(node);
  }

  const YamlNode* with_children(YamlNode node, Kind kind, const Nodes& children) {
    node.kind = kind;
    node.children = children;
    return &tree_.add(node);
  }

  const YamlNode* edit_list(const YamlNode& list, std::size_t depth) {
    const std::string& step = steps_[depth];
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
    if (error != std::errc{} || end != step.data() + step.size() || index >= list.children.size()) {
      return fail(
          list, depth,
          fmt::format("'{}' is a list of {}, counted from 0, so it has no '{}'", steps_[depth - 1],
                      counted(static_cast<std::int64_t>(list.children.size()), "item"), step));
    }
    Nodes items(list.children.begin(), list.children.end());
    if (depth + 1 < steps_.size()) {
      items[index] = edit(*items[index], depth + 1, {});
      if (items[index] == nullptr) return nullptr;
    } else if (removes()) {
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
    } else {
      items[index] = adopt(value_, *items[index]);
    }
    return with_children(list, Kind::list, items);
  }

  // A name may hold dots, so the longest run of steps that is a key counts as one.
  std::pair<std::string, std::size_t> next_key(const Nodes& maps, std::size_t depth) const {
    std::pair best{steps_[depth], depth + 1};
    std::string key = steps_[depth];
    for (std::size_t next = depth + 1; next < steps_.size(); ++next) {
      key += '.' + steps_[next];
      if (!values_of(maps, key).empty()) best = {key, next + 1};
    }
    return best;
  }

  static Nodes values_of(const Nodes& maps, std::string_view key) {
    Nodes values;
    for (const YamlNode* map : maps) {
      if (const YamlNode* value = map->find(key)) values.push_back(value);
    }
    return values;
  }

  static Nodes ancestors(const YamlNode& archetypes, const YamlNode* archetype) {
    Nodes found;
    while (const YamlNode* parent = archetype->find("extends")) {
      archetype = archetypes.find(parent->text);
      if (archetype == nullptr || std::count(found.begin(), found.end(), archetype) > 0) break;
      found.push_back(archetype);
    }
    return found;
  }

  bool must_exist(std::size_t depth, bool is_last) const {
    if (steps_.front() == "cases" && depth == 2) return true;  // No `$name` would use a new value.
    if (is_last) return removes();
    return depth > 0 &&
           std::count(maps_of_names.begin(), maps_of_names.end(), steps_[depth - 1]) > 0;
  }

  const YamlNode* fail_as_unknown(const Nodes& maps, std::size_t depth) {
    std::vector<std::string_view> known;
    for (const YamlNode* map : maps) {
      for (std::size_t index = 0; map->kind == Kind::map && index < map->children.size();
           index += 2)
        known.push_back(map->children[index]->text);
    }
    const std::string where = depth == 0 ? "" : steps_[depth - 1] + ": ";
    return fail(*maps.front(), depth, where + unknown_name("name", steps_[depth], known));
  }

  const YamlNode* edit_map(const YamlNode& map, std::size_t depth, const Nodes& inherited) {
    Nodes maps{&map};
    maps.insert(maps.end(), inherited.begin(), inherited.end());
    const auto [key, next] = next_key(maps, depth);
    const bool is_last = next == steps_.size();
    const bool is_new = map.find(key) == nullptr;
    Nodes above = values_of(inherited, key);
    if (is_last && removes() && !above.empty()) {
      return fail(map, depth, fmt::format("'{}' is inherited, so it cannot be removed here", key));
    }
    if (is_new && above.empty() && must_exist(depth, is_last)) return fail_as_unknown(maps, depth);

    Nodes entries(map.children.begin(), map.children.end());
    if (is_new) {
      entries.push_back(adopt({.kind = Kind::scalar, .text = key}, map));
      // An inherited list or value is replaced whole, so the edit starts from it.
      const bool starts_above = !above.empty() && above.front()->kind != Kind::map;
      entries.push_back(starts_above ? above.front()
                                     : adopt({.implied = above.empty() && !is_last}, map));
    }
    auto entry = entries.begin();
    while ((*entry)->text != key) entry += 2;
    if (!is_last) {
      if (depth > 0 && steps_[depth - 1] == "archetypes") above = ancestors(map, entry[1]);
      entry[1] = edit(*entry[1], next, above);
      if (entry[1] == nullptr) return nullptr;
    } else if (removes()) {
      entries.erase(entry, entry + 2);
    } else {
      entry[1] = adopt(value_, *entry[entry[1]->kind == Kind::null ? 0 : 1]);
    }
    return with_children(map, Kind::map, entries);
  }

  YamlTree& tree_;
  const YamlNode* variables_;
  const std::vector<std::string>& steps_;
  const YamlNode& value_;
  std::optional<Miss> miss_;
};

void report_miss(const Override& change, const Place& place, const std::string& cause,
                 std::size_t depth, OverrideTally* tally) {
  const std::string text = fmt::format("--set {}: {}", change.key, cause);
  if (tally == nullptr) throw InputError(place, text);
  tally->note(change, InputError(place, text), depth);
}

}  // namespace

Override parse_override(std::string_view key_and_value) {
  const std::size_t sign = key_and_value.find('=');
  if (sign == std::string_view::npos)
    refuse(key_and_value, "write KEY=VALUE, as in actors.guard.facing=90");
  return parse_override(key_and_value.substr(0, sign), key_and_value.substr(sign + 1));
}

Override parse_override(std::string_view key, std::string_view value) {
  key = trimmed(key);
  Override change{std::string(key), split_steps(key)};
  std::vector<std::string_view> known = ScenarioFile::top_keys();
  if (change.steps.front() == "extends" || change.steps.front() == "shared")
    refuse(key, "this is read before any value is set; edit the file");
  if (std::count(known.begin(), known.end(), change.steps.front()) == 0) {
    for (const std::string_view name : key_names(Policy{})) known.push_back(name);
    if (std::count(known.begin(), known.end(), change.steps.front()) == 0)
      refuse(key, unknown_name("key", change.steps.front(), known));
    change.steps.insert(change.steps.begin(), "policy");
  }
  try {
    change.value = parse_yaml(std::string(value), "");
  } catch (const InputError& error) {
    refuse(key, error.cause());
  }
  // An unset shell variable, or a comment, must not remove a key.
  if (change.value->root().kind == Kind::null && trimmed(value) != "null")
    refuse(key, "the value is missing; write null to remove the key");
  return change;
}

void OverrideTally::note(const Override& change, const std::optional<InputError>& miss,
                         std::size_t depth) {
  const std::lock_guard lock(mutex_);
  Outcome& outcome = outcomes_[change.key];
  if (!miss) {
    outcome.fitted = true;
    return;
  }
  // The text decides a tie, and not which thread came first.
  if (!outcome.miss || depth > outcome.depth ||
      (depth == outcome.depth && std::string_view(miss->what()) < outcome.miss->what())) {
    outcome.miss = miss;
    outcome.depth = depth;
  }
}

void OverrideTally::check(const Overrides& overrides) const {
  const std::lock_guard lock(mutex_);
  for (const Override& change : overrides) {
    const auto found = outcomes_.find(change.key);
    if (found == outcomes_.end()) refuse(change.key, "no file that could be read has this key");
    const Outcome& outcome = found->second;
    if (!outcome.fitted) throw InputError(outcome.miss->place(), outcome.miss->cause());
  }
}

std::shared_ptr<const YamlTree> edit_policy(std::shared_ptr<const YamlTree> tree,
                                            const Overrides& overrides, OverrideTally* tally) {
  if (overrides.empty()) return tree;
  const auto edited = std::make_shared<YamlTree>(std::move(tree));
  for (const Override& change : overrides) {
    if (change.edits_policy()) {
      edited->set_root(edit_node(*edited, edited->root(), nullptr, change, 1, tally));
    } else {
      report_miss(change, {edited->file()},
                  fmt::format("'{}' belongs to a scenario, and this is a policy", change.steps[0]),
                  0, tally);
    }
  }
  return edited;
}

const YamlNode& edit_node(YamlTree& tree, const YamlNode& root, const YamlNode* variables,
                          const Override& change, std::size_t skipped, OverrideTally* tally) {
  if (root.kind != Kind::map) tree.fail(root, "expected a map of keys and values");
  Editor editor(tree, variables, change);
  if (const YamlNode* edited = editor.edit(root, skipped, {})) {
    if (tally != nullptr) tally->note(change, std::nullopt);
    return *edited;
  }
  const Miss& miss = *editor.miss();
  report_miss(change, tree.place_of(*miss.node), miss.cause, miss.depth, tally);
  return root;
}

}  // namespace sightline::inline scenario
