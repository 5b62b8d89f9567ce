// Behaviour that can never happen.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/lint/checks.hpp"
#include "harness/scenario/behavior_mentions.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/behavior/behavior.hpp"

namespace sightline::inline cmd_lint {
namespace {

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
  const BehaviorMentions mentions = behavior_mentions(policy);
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

}  // namespace sightline::inline cmd_lint
