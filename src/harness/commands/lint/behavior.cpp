// Behaviour that can never happen.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/lint/checks.hpp"
#include "loader/text/suggestion.hpp"
#include "loader/yaml/key_reader.hpp"
#include "runtime/behavior/keys.hpp"

namespace sightline::inline cmd_lint {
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

// The names that a policy's behaviour uses, by what it does with them.
struct Mentions {
  std::vector<NameRef> tested_tags;
  std::set<std::string> given_tags;
  std::set<std::string> graphs;

  explicit Mentions(const Policy& policy) {
    const auto note = [&](const auto& value) { take(value); };
    visit_described(*behavior_library(policy), note);
    for (const Archetype& archetype : policy.archetypes) {
      if (archetype.behavior) visit_described(*archetype.behavior, note);
    }
  }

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

void check_modes_are_reached(const ModeGraph& graph, Warnings& warnings) {
  std::vector<bool> reached(graph.modes.size());
  std::vector<NameRef> waiting = graph.start;
  const auto follow = [&](const std::vector<Transition>& transitions) {
    for (const Transition& way : transitions)
      waiting.insert(waiting.end(), way.to.begin(), way.to.end());
  };
  follow(graph.transitions);
  while (!waiting.empty()) {
    const std::uint32_t mode = waiting.back().index;
    waiting.pop_back();
    if (!reached[mode]) follow(graph.modes[mode].transitions);
    reached[mode] = true;
  }
  for (std::size_t mode = 0; mode < reached.size(); ++mode) {
    if (reached[mode]) continue;
    warnings.push_back({Lint::unreachable_mode, graph.modes[mode].place,
                        fmt::format("no way leads from the start of the graph '{}' to '{}'",
                                    graph.name, graph.modes[mode].name),
                        "name it in a transition's 'to', or remove it"});
  }
}

void check_names_are_cast(const Field& top, const Scenario& scenario, Warnings& warnings) {
  std::vector<std::string_view> actors;
  actors.reserve(scenario.actors.size());
  for (const Actor& actor : scenario.actors) actors.emplace_back(actor.spec.name);
  for (const Definition& actor : behavior_library(*scenario.policy)->actors) {
    if (scenario.find_actor(actor.name)) continue;
    warnings.push_back({Lint::unknown_actor, top.require("actors").place(),
                        fmt::format("a condition on line {} of the policy asks about an {}",
                                    actor.place.line, unknown_name("actor", actor.name, actors)),
                        "add that actor, or correct the condition's 'of'"});
  }
}

}  // namespace

void lint_behavior(const Policy& policy, Warnings& warnings) {
  const BehaviorLibrary* library = behavior_library(policy);
  if (library == nullptr) return;
  const Mentions mentions(policy);
  for (const ModeGraph& graph : library->graphs) {
    if (mentions.graphs.contains(graph.name)) {
      check_modes_are_reached(graph, warnings);
      continue;
    }
    warnings.push_back({Lint::unreachable_mode, graph.place,
                        fmt::format("no archetype or mode has the graph '{}'", graph.name),
                        "name it as a 'graph', or remove it"});
  }
  for (const NameRef& tag : mentions.tested_tags) {
    if (mentions.given_tags.contains(tag.name)) continue;
    warnings.push_back(
        {.lint = Lint::unknown_tag,
         .place = tag.place,
         .reason =
             fmt::format("neither the policy nor a linted scenario gives the tag '{}'", tag.name),
         .fix = "correct it, or give it in 'tags', 'add_tags' or their 'world_' forms",
         .tag = tag.name});
  }
}

void lint_cast(const Field& top, const Scenario& scenario, Warnings& warnings) {
  if (behavior_library(*scenario.policy) == nullptr) return;
  if (scenario.behavior) {
    check_names_are_cast(top, scenario, warnings);
  } else if (const Field policy = top.require("policy"); policy.is_map()) {
    warnings.push_back({Lint::idle_behavior, policy.place(),
                        "the policy has behaviour, but this scenario does not run it",
                        "add 'behavior: {}' at the scenario's top"});
  }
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

}  // namespace sightline::inline cmd_lint
