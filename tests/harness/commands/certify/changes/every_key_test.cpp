// Finds the keys by visit_keys, as the reader does, so that a new one is tried without being named.
#include <boost/test/unit_test.hpp>
#include <functional>

#include "harness/commands/certify/changes/difficulty.hpp"
#include "loader/policy/policy_reader.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/behavior/keys.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline {
namespace {

// It has one of everything that holds further keys.
Policy full_policy() {
  return read_policy(Field(*parse_yaml(R"(
attitudes: [{teams: [npc, town], is: neutral}]
archetypes:
  guard:
    body: {points: [1], stances: {crouch: {eye: 1}}}
    sight: {main: {range: 9, fov: 90, by_stance: {crouch: {factor: 0.5}}, gain_by_light: [{light: 0, factor: 2}]}}
    hearing: {range: 9}
    alerts: {range: 9, expiry: 9}
    behavior: {roles: {}, triggers: [{when: {any: [{sees: true}]}, effects: {add_threat: 0.5}}]}
behavior:
  graphs:
    inner: {start: only, modes: {only: {}}}
    outer:
      start: idle
      modes: {idle: {tasks: wait, graph: inner, variants: [{tag: a, graph: inner}], transitions: [{to: idle, when: {sees: true}}]}}
  action_sets: {sword: {actions: {cut: {strike: {}}}}}
  task_sets: {chores: {tasks: {rest: {task: wait}}}}
  queries: {near: {}}
)",
                                       "policy.yaml")));
}

// Lists every smallest edit of a policy, with the key that it changes.
struct KeyEdits {
  struct Edit {
    std::string key;
    std::function<void()> make;
  };
  std::vector<Edit> edits;

  void add(std::string_view key, std::function<void()> make) {
    edits.push_back({std::string(key), std::move(make)});
  }

  template <class Unit>
  void visit(std::string_view key, Quantity<Unit>& value) {
    visit(key, value.count);
  }
  void visit(std::string_view key, std::int64_t& value) {
    add(key, [&] { value = value == unstated ? 2 : value + 1; });
  }
  void visit(std::string_view key, bool& value) {
    add(key, [&] { value = !value; });
  }
  void visit(std::string_view key, std::string& value) {
    add(key, [&] { value += 'x'; });
  }
  void visit(std::string_view key, NameRef& value) { visit(key, value.name); }
  void visit(std::string_view key, BodyPoint& point) {
    for (Micrometres* part : {&point.forward, &point.up, &point.right}) visit(key, *part);
  }
  void visit(std::string_view key, std::vector<AttitudeRule>& rules) {
    visit(key, rules[0].teams[1]);
    visit(key, rules[0].is);
  }
  template <class Place>
  void visit(std::string_view key, Knot<Place>& knot) {
    visit(key, knot.place);
    visit(key, knot.factor);
  }

  template <class Value>
  static Value another() {
    Value value{};
    if constexpr (std::same_as<Value, std::string>) value = "other";
    if constexpr (requires { value.name; }) value.name = "other";
    if constexpr (std::same_as<Value, StanceRule>) value.factor = {};
    return value;
  }
  template <class Value>
  void visit(std::string_view key, std::optional<Value>& value) {
    add(key, [&] { value = value ? std::nullopt : std::optional(another<Value>()); });
    if (value) visit(key, *value);
  }
  template <class Value>
  void visit(std::string_view key, std::vector<Value>& values) {
    add(key, [&] { values.empty() ? values.push_back(another<Value>()) : values.pop_back(); });
    for (Value& value : values) visit(key, value);
  }
  template <class Value>
  void visit(std::string_view key, Value& value) {
    if constexpr (Worded<Value>) {
      add(key, [&] {
        value = static_cast<Value>((static_cast<std::size_t>(value) + 1) % all_words<Value>.size());
      });
    } else {
      visit_keys(value, [&](const Key& own, auto& member, auto&... /*same_as*/) {
        this->visit(own.name, member);
      });
    }
  }

  explicit KeyEdits(Policy& policy) {
    visit("", policy);
    // The reader made neither const.
    visit("", const_cast<Behavior&>(*policy.archetypes[0].behavior));
    visit("", const_cast<BehaviorLibrary&>(*behavior_library(policy)));
  }
};

void collect_kinds(const KeyNode& node, std::set<std::string>& kinds) {
  if (node.name == "behavior") return;
  if (node.is_leaf) kinds.insert(node.kind);
  for (const KeyNode& child : node.children) collect_kinds(child, kinds);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_change_of_any_single_key_is_told) {
  const Policy before = full_policy();
  BOOST_TEST(changed_keys(before, full_policy()).empty());
  std::size_t index = 0;
  for (;; ++index) {
    Policy after = full_policy();
    const KeyEdits all(after);
    if (index == all.edits.size()) break;
    const KeyEdits::Edit& edit = all.edits[index];
    edit.make();
    const auto is_it = [&](const PolicyChange& change) {
      return edit.key == "archetypes" || change.name.find(edit.key) != std::string::npos;
    };
    BOOST_TEST(std::ranges::any_of(changed_keys(before, after), is_it),
               "edit " << index << ", of " << edit.key);
  }
  BOOST_TEST_MESSAGE(index << " edits");
  BOOST_TEST(index > 300U);
}

BOOST_AUTO_TEST_CASE(each_key_of_perception_says_which_way_is_harder) {
  const Policy policy = full_policy();
  std::set<std::string> kinds;
  collect_kinds(key_tree(policy, Space::sightline), kinds);
  BOOST_TEST(kinds.size() > 60U);
  for (const std::string& kind : kinds) BOOST_TEST(difficulty_of_more(kind).has_value(), kind);
}

}  // namespace sightline
