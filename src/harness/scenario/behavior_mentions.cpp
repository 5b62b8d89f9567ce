#include "harness/scenario/behavior_mentions.hpp"

#include <utility>

#include "loader/yaml/key_reader.hpp"
#include "runtime/behavior/keys.hpp"

namespace sightline::inline scenario {
namespace {

// Calls `visit` with every described value in `value`, at any depth.
template <class Value, class Visit>
void visit_described(const Value& value, const Visit& visit) {
  if constexpr (Described<Value>) {
    visit(value);
    visit_keys(value, [&](const Key&, const auto& member, const auto&...) {
      visit_described(member, visit);
    });
  } else if constexpr (requires { value.has_value(); }) {
    if (value) visit_described(*value, visit);
  } else if constexpr (requires { value.capacity(); }) {
    for (const auto& item : value) visit_described(item, visit);
  }
}

struct MentionCollector : BehaviorMentions {
  void give(const std::vector<NameRef>& tags) {
    for (const NameRef& tag : tags) given_tags.insert(tag.name);
  }
  void take(const auto& /*other*/) {}
  void take(const TagTest& test) {
    for (const auto* tags : {&test.any, &test.all, &test.none})
      tested_tags.insert(tested_tags.end(), tags->begin(), tags->end());
  }
  void take(const Effects& effects) {
    give(effects.add_tags);
    give(effects.add_world_tags);
  }
  void take(const GraphVariant& variant) {
    tested_tags.push_back(variant.tag);
    graphs.insert(variant.graph.name);
  }
  void take(const Mode& mode) {
    if (mode.graph) graphs.insert(mode.graph->name);
  }
  void take(const Behavior& behavior) {
    give(behavior.tags);
    if (behavior.graph) graphs.insert(behavior.graph->name);
  }
};

}  // namespace

BehaviorMentions behavior_mentions(const Policy& policy) {
  MentionCollector mentions;
  const auto note = [&](const auto& value) { mentions.take(value); };
  visit_described(*behavior_library(policy), note);
  for (const Archetype& archetype : policy.archetypes) {
    if (archetype.behavior) visit_described(*archetype.behavior, note);
  }
  return {std::move(mentions.tested_tags), std::move(mentions.given_tags),
          std::move(mentions.graphs)};
}

void collect_given_tags(const Scenario& scenario, std::set<std::string>& tags) {
  if (!scenario.behavior) return;
  const auto give = [&](const std::vector<NameRef>& given) {
    for (const NameRef& tag : given) tags.insert(tag.name);
  };
  give(scenario.behavior->world_tags);
  for (const AgentSettings& part : scenario.behavior->agents) give(part.tags);
  for (const BehaviorCue& cue : scenario.behavior->cues) {
    give(cue.effects.add_tags);
    give(cue.effects.add_world_tags);
  }
}

}  // namespace sightline::inline scenario
