#include "harness/commands/certify/changes/key_tree.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "loader/text/numbers.hpp"
#include "runtime/behavior/keys.hpp"
#include "runtime/core/text.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline cmd_certify {
namespace {

// Members of a class find each other whatever their order.
class KeyTreeBuilder {
 public:
  KeyTreeBuilder(const Policy& policy, Space space) : policy_(policy), space_(space) {}

  KeyNode build() {
    KeyNode root{.kind = "policy"};
    fill(root, policy_, {});
    add_behavior(root, behavior_library(policy_));
    return root;
  }

 private:
  template <class Value>
  KeyNode node_of(std::string name, std::string kind, const Value& value, const Limits& limits) {
    KeyNode node{std::move(name), std::move(kind)};
    fill(node, value, limits);
    return node;
  }

  template <class Value>
  void add_behavior(KeyNode& parent, const Value* behavior) {
    KeyNode& node = parent.children.emplace_back(KeyNode{"behavior", "archetypes.behavior"});
    if (behavior != nullptr) fill(node, *behavior, {});
  }

  template <class Unit>
  void fill(KeyNode& node, Quantity<Unit> value, const Limits& limits) {
    node.text = number_text(value.count, in_space(measure_of(value), space_), limits);
    // A round cone is neither higher nor lower than one with a vertical angle.
    if (node.text != "round") node.number = value.count;
  }
  void fill(KeyNode& node, std::int64_t value, const Limits& limits) {
    node.text = number_text(value, measure_of(value), limits);
    node.number = node.text == "same" ? sight_->min_points : value;
  }
  static void fill(KeyNode& node, bool value, const Limits& /*limits*/) {
    node.text = value ? "true" : "false";
    node.number = value ? 1 : 0;
  }
  static void fill(KeyNode& node, const std::string& value, const Limits& /*limits*/) {
    node.text = value;
  }
  static void fill(KeyNode& node, const NameRef& value, const Limits& /*limits*/) {
    node.text = value.name;
  }
  static void fill(KeyNode& node, LineOfSight value, const Limits& /*limits*/) {
    node.text = word(value);
    node.number = value == LineOfSight::none ? 1 : 0;
  }
  void fill(KeyNode& node, const BodyPoint& point, const Limits& limits) {
    fill(node, std::vector{point.forward, point.up, point.right}, limits);
  }
  // Its number counts the archetypes that it sets on the player.
  void fill(KeyNode& node, const AttitudeRule& rule, const Limits& /*limits*/) {
    node.name = join_words(rule.teams, "/");
    node.text = word(rule.is);
    node.number = std::ranges::count_if(policy_.archetypes, [&](const Archetype& one) {
      return std::ranges::is_permutation(rule.teams, std::array{one.team, ActorSpec{}.team}) &&
             std::ranges::count(one.detects, rule.is) > 0;
    });
  }

  template <class Value>
  void fill(KeyNode& node, const std::optional<Value>& value, const Limits& limits) {
    if (value) fill(node, *value, limits);
  }

  template <class Place>
  void fill(KeyNode& node, const Curve<Place>& curve, const Limits& /*limits*/) {
    std::vector<std::string> knots;
    node.curve.emplace();
    for (const auto& [place, factor] : curve) {
      knots.push_back(
          fmt::format("{}: {}", node_of({}, {}, place, {}).text, node_of({}, {}, factor, {}).text));
      node.curve->push_back({{place.count}, factor});
    }
    node.text = '[' + join_words(knots) + ']';
  }

  template <class Value>
  void fill(KeyNode& node, const std::vector<Value>& values, const Limits& limits) {
    std::vector<std::string> texts;
    for (const Value& value : values) {
      std::string name = std::to_string(texts.size());
      if constexpr (requires { value.name; }) name = value.name;
      texts.push_back(node.children.emplace_back(node_of(name, node.kind, value, limits)).text);
    }
    if constexpr (std::same_as<Value, Ring>) node.rings = &values;
    if constexpr (std::same_as<Value, std::string> || std::same_as<Value, State> ||
                  std::same_as<Value, Attitude>) {
      node.items.emplace(texts.begin(), texts.end());
      texts.assign(node.items->begin(), node.items->end());
    }
    node.is_leaf = !has_keys<Value>;
    if (node.is_leaf) node.children.clear();
    node.text = '[' + join_words(texts) + ']';
  }

  template <class Value>
  void fill(KeyNode& node, const Value& value, const Limits& /*limits*/) {
    if constexpr (Worded<Value>) {
      node.text = word(value);
      node.number = static_cast<std::int64_t>(value);
    } else {
      if constexpr (std::same_as<Value, SightPolicy>) sight_ = &value;
      const std::string prefix = node.kind.substr(node.kind.find('.') + 1) + '.';
      std::vector<std::string> required;
      visit_keys(value, [&](const Key& key, const auto& member, const auto&... /*same_as*/) {
        const std::string name(key.name);
        KeyNode& child =
            node.children.emplace_back(this->node_of(name, prefix + name, member, key.limits));
        child.follows = key.same_as;
        // An apex that takes the ranges back with it gains at the sides and loses ahead.
        if (name == "apex_behind" && sight_->range_from == RangeFrom::apex) child.number.reset();
        if (key.required && child.is_leaf) required.push_back(name + ": " + child.text);
      });
      if constexpr (std::same_as<Value, Archetype>) add_behavior(node, value.behavior.get());
      node.is_leaf = false;
      node.text = required.empty() ? "present" : '{' + join_words(required) + '}';
    }
  }

  struct NoVisitor {
    void operator()(const auto&... /*key_and_members*/) const {}
  };
  template <class Value>
  static constexpr bool has_keys = requires(const Value& value) { visit_keys(value, NoVisitor{}); };

  const Policy& policy_;
  Space space_;
  const SightPolicy* sight_ = nullptr;  // The one being visited.
};

}  // namespace

const KeyNode* KeyNode::find(std::string_view child) const {
  const auto found = std::ranges::find(children, child, &KeyNode::name);
  return found == children.end() ? nullptr : &*found;
}

KeyNode key_tree(const Policy& policy, Space space) {
  return KeyTreeBuilder(policy, space).build();
}

}  // namespace sightline::inline cmd_certify
