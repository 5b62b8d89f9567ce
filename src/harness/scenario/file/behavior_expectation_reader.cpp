#include "harness/scenario/file/behavior_expectation_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "harness/scenario/reachable_behavior.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/behavior/behavior.hpp"
#include "runtime/behavior/script.hpp"

namespace sightline::inline scenario {
namespace {

constexpr Limits any_tally{0, billion};

std::vector<Field> one_or_more(const Field& field) {
  std::vector<Field> items = field.is_list() ? field.items() : std::vector{field};
  if (items.empty()) field.fail("name at least one");
  return items;
}

// One value, or [low, high].
template <class Value>
Band<Value> read_range(const Field& field, const Limits& limits) {
  const std::vector<Field> ends = field.is_list() ? field.items() : std::vector{field, field};
  if (ends.size() != 2) field.fail("a band is [low, high]");
  const Band<Value> band{ends[0].number<Value>(limits), ends[1].number<Value>(limits)};
  if (band.low > band.high) field.fail("low is above high");
  if (band.low == Value{limits.min} && band.high == Value{limits.max}) {
    field.fail("this could not fail: it allows every value");
  }
  return band;
}

bool acts(const Scenario& scenario, ActorId actor) {
  return scenario.actors[actor].spec.archetype && scenario.archetype_of(actor).behavior != nullptr;
}

// The names that one actor could show. A check of any other would pass or fail whatever happened.
class BehaviorNames {
 public:
  BehaviorNames(const Scenario& scenario, ActorId actor, const ReachableBehavior& reachable)
      : library_(behavior_library(*scenario.policy)),
        archetypes_(&scenario.policy->archetypes),
        actor_(scenario.name_of(actor)),
        reachable_(&reachable) {}

  std::string action(const Field& field, std::string_view name) const {
    std::vector<std::string_view> known;
    known.reserve(reachable_->actions.size());
    for (const std::uint32_t action : reachable_->actions)
      known.push_back(library_->actions[action]->name);
    require_among(field, "action", name, known);
    return std::string(name);
  }

  // Each part of "fight/melee" must be a mode of a subgraph of the part before.
  std::string mode(const Field& field, std::string_view path) const {
    std::set<std::uint32_t> graphs;
    for (const std::uint32_t archetype : reachable_->archetypes) {
      const Behavior* behavior = (*archetypes_)[archetype].behavior.get();
      if (behavior != nullptr && behavior->graph) graphs.insert(behavior->graph->index);
    }
    if (graphs.empty()) field.fail(fmt::format("'{}' has no 'graph', and so no mode", actor_));
    if (path == "none") return "none";
    for (std::size_t start = 0; start <= path.size();) {
      const std::string_view name = path.substr(start, path.find('/', start) - start);
      start += name.size() + 1;
      std::vector<std::string_view> known;
      for (const std::uint32_t graph : std::exchange(graphs, {})) {
        for (const Mode& mode : library_->graphs[graph].modes) {
          known.push_back(mode.name);
          if (mode.name != name) continue;
          if (mode.graph) graphs.insert(mode.graph->index);
          for (const GraphVariant& variant : mode.variants) graphs.insert(variant.graph.index);
        }
      }
      require_among(field, "mode", name, known);
    }
    return std::string(path);
  }

 private:
  void require_among(const Field& field, std::string_view kind, std::string_view name,
                     std::span<const std::string_view> known) const {
    if (std::ranges::count(known, name) > 0) return;
    field.fail(fmt::format("for '{}', {}", actor_, unknown_name(kind, name, known)));
  }

  const BehaviorLibrary* library_;
  const std::vector<Archetype>* archetypes_;
  std::string_view actor_;
  const ReachableBehavior* reachable_;
};

// Names, each of which must come at least once; or a map of how often.
template <class Name>
std::vector<NameCount> read_counts(const Field& field, const Name& name) {
  std::vector<NameCount> counts;
  for (const Field& item : field.is_map() ? field.entries() : one_or_more(field)) {
    counts.push_back(field.is_map() ? NameCount{name(item, item.key()),
                                                read_range<std::int64_t>(item, any_tally)}
                                    : NameCount{name(item, item.text()), {1, INT64_MAX}});
  }
  if (counts.empty()) field.fail("name at least one");
  return counts;
}

template <class Name>
std::vector<std::string> read_names(const std::vector<Field>& items, const Name& name) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Field& item : items) names.push_back(name(item, item.text()));
  return names;
}

void read_doing(const Field& field, const BehaviorNames& names, BehaviorChecks& wanted) {
  const auto mode = [&](const Field& at, std::string_view name) { return names.mode(at, name); };
  const auto action = [&](const Field& at, std::string_view name) {
    return names.action(at, name);
  };
  const auto action_or_none = [&](const Field& at, std::string_view name) {
    return name == "none" ? std::string(name) : names.action(at, name);
  };
  if (const auto entry = field.find("mode")) wanted.mode = read_names(one_or_more(*entry), mode);
  if (const auto entry = field.find("enters")) wanted.enters = read_counts(*entry, mode);
  if (const auto entry = field.find("modes")) {
    // An empty list needs a graph too.
    mode(*entry, "none");
    wanted.modes = read_names(entry->items(), mode);
  }
  if (const auto entry = field.find("action")) {
    wanted.action = read_names(one_or_more(*entry), action_or_none);
  }
  if (const auto entry = field.find("starts")) wanted.starts = read_counts(*entry, action);
  if (const auto entry = field.find("actions")) wanted.actions = read_names(entry->items(), action);
  if (const auto entry = field.find("role")) {
    for (const Field& item : one_or_more(*entry)) wanted.role.push_back(item.choice<CombatRole>());
    if (std::set(wanted.role.begin(), wanted.role.end()).size() == all_words<CombatRole>.size()) {
      entry->fail("this could not fail: it allows every value");
    }
  }
}

// A check of something that the actor cannot have would pass or fail whatever happened.
void refuse_idle_checks(const Field& field, const Scenario& scenario, ActorId actor, ActorId other,
                        const ReachableBehavior& reachable) {
  const std::string& name = scenario.name_of(actor);
  const auto refuse = [&](std::initializer_list<std::string_view> keys, const std::string& cause) {
    for (const std::string_view key : keys) {
      if (const auto entry = field.find(key)) entry->fail_at_key(cause);
    }
  };
  if (!acts(scenario, actor)) {
    refuse({"mode", "enters", "modes", "role", "threat", "stuck"},
           fmt::format("'{}' has no archetype with a 'behavior'", name));
  }
  if (!scenario.behavior) {
    const std::string cause = "this scenario runs no behaviour; add 'behavior: {}' at its top";
    refuse({"mode", "enters", "modes", "role", "threat", "action", "starts", "actions", "hits",
            "health", "stuck"},
           cause);
    const bool stands_still = scenario.actors[actor].motion.position.size() == 1;
    if (acts(scenario, actor) && stands_still) refuse({"at"}, cause);
  }
  if (scenario.behavior && scenario.behavior->agents[actor].scripted)
    refuse({"stuck"}, fmt::format("'{}' follows its 'path', which nothing stops", name));
  if (!reachable.takes_roles) {
    refuse({"role"}, fmt::format("'{}' takes no role; add 'roles: {{}}' to its behaviour", name));
  }
  if (reachable.actions.empty()) {
    refuse({"action", "starts", "actions"},
           fmt::format("'{}' has no set of actions, and no cue has it perform one", name));
  }
  if (!reachable.hits) {
    refuse({"hits"},
           fmt::format("'{}' has no action with a 'strike', and no cue has it hit", name));
  }
  if (other == nobody) refuse({"distance", "off_facing"}, "it needs a 'target'");
  if (other == actor) field.fail(fmt::format("'{}' is not its own target", name));
}

// Nothing heals, so no actor has more.
std::int64_t starting_health(const Scenario& scenario, ActorId actor) {
  return scenario.behavior->agents[actor].health.value_or(
      acts(scenario, actor) ? scenario.archetype_of(actor).behavior->health : Behavior{}.health);
}

}  // namespace

ActorId only_acting_actor(const Field& field, const Scenario& scenario) {
  std::vector<ActorId> acting;
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    if (acts(scenario, actor)) acting.push_back(actor);
  }
  if (acting.size() != 1) field.fail("name the 'actor'");
  return acting.front();
}

BehaviorChecks read_behavior(const Field& field, const Scenario& scenario, ActorId actor,
                             ActorId other) {
  const ReachableBehavior reachable = reachable_of(scenario, actor);
  refuse_idle_checks(field, scenario, actor, other, reachable);
  BehaviorChecks wanted{.other = other};
  const auto read = [&]<class Value>(std::string_view key, const Limits& limits,
                                     std::optional<Band<Value>>& band) {
    if (const auto entry = field.find(key)) band = read_range<Value>(*entry, limits);
  };
  read_doing(field, BehaviorNames(scenario, actor, reachable), wanted);
  read("health", any_tally, wanted.health);
  if (wanted.health && wanted.health->low == 0 &&
      wanted.health->high >= starting_health(scenario, actor)) {
    field.require("health").fail("this could not fail: it allows every value");
  }
  read("threat", {0, billion}, wanted.threat);
  read("distance", any_length, wanted.distance);
  read("off_facing", half_circle, wanted.off_facing);
  read("hits", any_tally, wanted.hits);
  if (const auto stuck = field.find("stuck")) wanted.stuck = stuck->boolean();
  if (const auto at = field.find("at")) wanted.at = {at->position()};
  return wanted;
}

}  // namespace sightline::inline scenario
