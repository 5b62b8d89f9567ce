#include "harness/scenario/file/script_reader.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "harness/scenario/file/script_keys.hpp"
#include "harness/scenario/reachable_behavior.hpp"
#include "loader/policy/behavior_linker.hpp"
#include "loader/policy/behavior_values.hpp"

namespace sightline::inline scenario {

// These two are found through their arguments' namespace, so they are not in an unnamed one.
static void read_definition(const Field& field, StandIn& stand_in) {
  read_keys(field, stand_in);
  if (!stand_in.holds && !stand_in.score && !stand_in.status) {
    field.fail("state 'holds' for a condition, 'score' for a scorer or 'status' for a task");
  }
}

static void read_value(const Field& field, const Limits& /*limits*/, WrittenCue& cue) {
  read_keys(field, cue);
  if (const auto damage = field.find("damage"); damage && !cue.hits) {
    damage->fail("say whom the actor 'hits'");
  }
  bool does_something = false;
  for (const Field& entry : field.entries()) {
    const std::string_view key = entry.key();
    if (key == "t" || key == "actor") continue;
    does_something = true;
    if (!cue.actor && !key.ends_with("_world_tags")) entry.fail("name the cue's 'actor'");
  }
  if (!does_something) field.fail("say what happens, as with 'hits', 'performs' or 'add_tags'");
}

namespace {

class ScriptReader {
 public:
  ScriptReader(const Scenario& scenario, const BehaviorLibrary& library)
      : scenario_(scenario), library_(library) {}

  void read_top(const Field& field, BehaviorScript& script) const {
    WrittenScript written;
    read_keys(field, written);
    script.world_tags = written.world_tags;
    link_tags(script.world_tags);
    for (WrittenCue& cue : written.cues) script.cues.push_back(linked(cue));
    for (const StandIn& stand_in : written.stand_ins) add(stand_in, script.registry);
  }

  void read_part(const Field& actor, ActorId id, AgentSettings& part) const {
    part.scripted = actor.find("path").has_value();
    if (!actor.find("behavior")) return;
    const Field field = actor.require("behavior");
    read_keys(field, part);
    link_tags(part.tags);
    if (const auto pivot = actor.find("pivot"); pivot && !part.patrol.empty()) {
      auto stop = part.patrol.begin();
      for (const Field& item : field.require("patrol").items()) {
        const Field at = item.is_map() ? item.require("at") : item;
        stop++->at = at.feet(pivot->number<Micrometres>(any_length));
      }
    }
    for (const std::string_view key : {"group", "patrol"}) {
      const std::optional<Field> entry = field.find(key);
      if (entry && !acts(id)) entry->fail("this needs an archetype with 'behavior'");
    }
    if (!part.patrol.empty() && part.scripted) {
      field.require("patrol").fail("an actor with a 'path' follows that instead");
    }
  }

 private:
  bool acts(ActorId actor) const {
    return scenario_.actors[actor].spec.archetype && scenario_.archetype_of(actor).behavior;
  }

  // One that the policy never mentions could only be a typo.
  void link_tags(std::vector<NameRef>& tags) const {
    for (NameRef& tag : tags) link_name(tag, "tag", library_.tags);
  }

  ActorId find_actor(const std::optional<NameRef>& reference) const {
    if (!reference) return nobody;
    if (const auto actor = scenario_.find_actor(reference->name)) return *actor;
    std::vector<std::string_view> names(scenario_.actors.size());
    for (ActorId actor = 0; actor < names.size(); ++actor) names[actor] = scenario_.name_of(actor);
    throw InputError(reference->place, unknown_name("actor", reference->name, names));
  }

  std::uint32_t find_action(const NameRef& reference) const {
    std::vector<std::string_view> names;
    const Action* found = nullptr;
    for (const ActionSet& set : library_.action_sets) {
      for (const Action& action : set.actions) {
        names.emplace_back(action.name);
        const std::string full_name = set.name + '/' + action.name;
        if (reference.name != action.name && reference.name != full_name) continue;
        if (std::exchange(found, &action) == nullptr) continue;
        throw InputError(
            reference.place,
            fmt::format("several sets have this action; say which, as in '{}'", full_name));
      }
    }
    if (found != nullptr) return found->id;
    throw InputError(reference.place, unknown_name("action", reference.name, names));
  }

  BehaviorCue linked(WrittenCue& written) const {
    for (auto* tags : tag_lists(written.effects)) link_tags(*tags);
    link_effects(written.effects, library_, *scenario_.policy);
    BehaviorCue cue{written.time,   find_actor(written.actor),   find_actor(written.hits),
                    written.damage, find_actor(written.parries), {},
                    written.effects};
    if (written.performs) cue.performs = find_action(*written.performs);
    for (const auto& swap : {cue.effects.actions, cue.effects.reactions, cue.effects.become}) {
      if (!swap || acts(cue.actor)) continue;
      throw InputError(swap->place, "the cue's actor needs an archetype with 'behavior' for this");
    }
    return cue;
  }

  void add(const StandIn& stand_in, BehaviorRegistry& registry) const {
    NameRef name{stand_in.name, stand_in.place};
    if (stand_in.holds) {
      link_name(name, "custom condition", library_.custom_conditions);
      registry.conditions[name.name] = [answer = *stand_in.holds](auto&&...) { return answer; };
    }
    if (stand_in.score) {
      link_name(name, "custom scorer", library_.custom_scorers);
      registry.scorers[name.name] = [answer = *stand_in.score](auto&&...) { return answer; };
    }
    if (stand_in.status) {
      link_name(name, "custom task", library_.custom_tasks);
      registry.tasks[name.name] = [answer = *stand_in.status](auto&&...) { return answer; };
    }
  }

  const Scenario& scenario_;
  const BehaviorLibrary& library_;
};

// A policy may summon a group that one of its scenarios lacks. But if another group then waits for
// ever, one of the two names is a typo.
void check_summons(const std::vector<Field>& actors, const Scenario& scenario,
                   const BehaviorScript& script) {
  const std::vector<AgentSettings>& parts = script.agents;
  const auto waits = [&](ActorId actor) {
    return parts[actor].group && scenario.actors[actor].present.empty();
  };
  std::vector<Field> waiting;
  for (const Field& actor : actors) {
    if (waits(*scenario.find_actor(actor.key()))) {
      waiting.push_back(actor.require("behavior").require("group"));
    }
  }
  if (waiting.empty()) return;
  std::set<std::string> summoned;
  for (ActorId actor = 0; actor < parts.size(); ++actor) {
    summoned.merge(reachable_of(scenario, &script, actor).summons);
  }
  for (const std::string& name : summoned) {
    if (std::ranges::count(parts, std::optional(name), &AgentSettings::group) > 0) continue;
    for (const Field& group : waiting) {
      if (summoned.contains(std::string(group.text()))) continue;
      group.fail(fmt::format("nothing summons '{}', and nobody is in the summoned group '{}'",
                             group.text(), name));
    }
  }
}

void check_summoning_cues(const Field& own, const BehaviorScript& script) {
  const std::optional<Field> cues = own.find("cues");
  if (!cues) return;
  std::vector<std::string_view> groups;
  for (const AgentSettings& part : script.agents) {
    if (part.group && std::ranges::count(groups, *part.group) == 0)
      groups.emplace_back(*part.group);
  }
  for (const Field& cue : cues->is_list() ? cues->items() : std::vector{*cues}) {
    const std::optional<Field> summon = cue.find("summon");
    if (summon && std::ranges::count(groups, summon->text()) == 0) {
      summon->fail(unknown_name("group", summon->text(), groups));
    }
  }
}

}  // namespace

std::shared_ptr<const BehaviorScript> read_script(const Field& top, const Scenario& scenario) {
  const std::optional<Field> own = top.find("behavior");
  const std::vector<Field> actors = top.require("actors").entries();
  const auto first = std::find_if(actors.begin(), actors.end(), [](const Field& actor) {
    return actor.find("behavior").has_value();
  });
  if (!own && first == actors.end()) return nullptr;
  const BehaviorLibrary* library = behavior_library(*scenario.policy);
  if (library == nullptr) {
    (own ? *own : first->require("behavior")).fail("no archetype of the policy has 'behavior'");
  }

  const ScriptReader reader(scenario, *library);
  const auto script = std::make_shared<BehaviorScript>();
  if (own) reader.read_top(*own, *script);
  script->agents.resize(scenario.actors.size());
  for (const Field& actor : actors) {
    const ActorId id = *scenario.find_actor(actor.key());
    reader.read_part(actor, id, script->agents[id]);
  }
  // Refuses a missing stand-in now, and not when the run begins.
  static_cast<void>(Extensions(*library, script->registry));
  if (own) check_summoning_cues(*own, *script);
  check_summons(actors, scenario, *script);
  return script;
}

}  // namespace sightline::inline scenario
