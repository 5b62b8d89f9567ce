// Behaviour's side of the C interface, in the direction of the behavior system: setting up, and
// cues.
#include <span>
#include <utility>

#include "runtime/behavior/keys.hpp"
#include "runtime/capi/arguments.hpp"
#include "runtime/capi/behavior_output.hpp"
#include "runtime/snapshot/fingerprint.hpp"

using namespace sightline;

namespace {

template <class Definitions>
NameRef reference_to(const char* name, const char* kind, const Definitions& definitions) {
  const std::optional<std::uint32_t> index = find_definition(definitions, &required(name, kind));
  if (!index) throw Refusal(std::string("the policy has no ") + kind + " '" + name + "'");
  return {.index = *index};
}

std::uint32_t action_from(const std::string& name, const BehaviorLibrary& library) {
  std::vector<std::uint32_t> found;
  for (const ActionSet& set : library.action_sets) {
    for (const Action& action : set.actions) {
      if (action.name == name || set.name + '/' + action.name == name) found.push_back(action.id);
    }
  }
  if (found.empty()) throw Refusal("the policy has no action '" + name + "'");
  if (found.size() > 1) throw Refusal("several sets have '" + name + "'; write SET/" + name);
  return found.front();
}

AgentSettings part_from(const sightline_part& part, const BehaviorLibrary& library) {
  AgentSettings result{.scripted = part.scripted};
  if (part.health != 0) result.health = count_from(part.health, any_health, "health");
  if (part.group != nullptr) result.group = name_from(part.group, "group");
  for (const char* tag :
       std::span(required_array(part.tags, part.tag_count, "tags"), part.tag_count)) {
    result.tags.push_back(reference_to(tag, "tag", library.tags));
  }
  for (const sightline_vec3& stop :
       std::span(required_array(part.patrol, part.patrol_count, "patrol"), part.patrol_count)) {
    result.patrol.push_back({point_from(stop, "each coordinate of a patrol")});
  }
  return result;
}

// Reports a cue, which `fill` completes.
template <class Fill>
sightline_status cue(sightline_world* world, int64_t time_ns, const Fill& fill) {
  return change(world, [&](Simulation& /*simulation*/) {
    BehaviorSystem& behavior_system = behavior_system_of(*world);
    BehaviorCue made{time_from(time_ns, world->rate(), "time_ns")};
    fill(made, behavior_system.library());
    if (made.actor != nobody && (made.actor == made.hits || made.actor == made.parries)) {
      throw Refusal("an actor cannot fight itself");
    }
    behavior_system.report(made);
  });
}

}  // namespace

sightline_status sightline_start_behavior(sightline_world* world,
                                          const sightline_extension* extensions, size_t count) {
  return change(world, [&](Simulation& simulation) {
    if (world->behavior_system)
      throw Refusal("behaviour has already been started", SIGHTLINE_WRONG_TIME);
    const Policy& policy = simulation.policy();
    if (behavior_library(policy) == nullptr) throw Refusal("the policy has no behaviour");
    BehaviorRegistry registry =
        registry_of({required_array(extensions, count, "extensions"), count}, *world);
    const std::uint64_t fingerprint = behavior_fingerprint_of(policy);
    try {
      world->behavior_system = std::make_unique<BehaviorSystem>(simulation, registry);
    } catch (const InputError& missing) {
      throw Refusal(missing.what());
    }
    world->registry = std::move(registry);
    world->behavior_fingerprint = fingerprint;
  });
}

sightline_status sightline_enlist(sightline_world* world, sightline_actor actor,
                                  const sightline_part* part) {
  return change(world, [&](Simulation& simulation) {
    BehaviorSystem& behavior_system = behavior_system_of(*world);
    const ActorId id = actor_from(actor, simulation.state(), "actor");
    if (behavior_system.has_agent(id)) throw Refusal("the actor is already enlisted");
    behavior_system.add_agent(
        id, part != nullptr ? part_from(*part, behavior_system.library()) : AgentSettings{});
  });
}

sightline_status sightline_set_patrol(sightline_world* world, sightline_actor actor,
                                      const sightline_patrol_stop* stops, size_t count) {
  return change(world, [&](Simulation& /*simulation*/) {
    BehaviorSystem& behavior_system = behavior_system_of(*world);
    const ActorId id = agent_from(actor, *world, "actor");
    std::vector<PatrolStop> round;
    for (const sightline_patrol_stop& given :
         std::span(required_array(stops, count, "stops"), count)) {
      PatrolStop& stop =
          round.emplace_back(PatrolStop{point_from(given.at, "each coordinate of a patrol")});
      if (given.waits) stop.wait = {count_from(given.wait_ns, any_span, "wait_ns")};
      if (given.faces) stop.facing = angle_from(given.facing, "facing");
    }
    behavior_system.set_patrol(id, std::move(round));
  });
}

sightline_status sightline_cue_hit(sightline_world* world, int64_t time_ns,
                                   sightline_actor attacker, sightline_actor victim,
                                   int64_t damage) {
  return cue(world, time_ns, [&](BehaviorCue& made, const BehaviorLibrary& /*library*/) {
    made.actor = agent_from(attacker, *world, "attacker");
    made.hits = agent_from(victim, *world, "victim");
    made.damage = count_from(damage, {0, any_health.max}, "damage");
  });
}

sightline_status sightline_cue_parry(sightline_world* world, int64_t time_ns,
                                     sightline_actor defender, sightline_actor attacker) {
  return cue(world, time_ns, [&](BehaviorCue& made, const BehaviorLibrary& /*library*/) {
    made.actor = agent_from(defender, *world, "defender");
    made.parries = agent_from(attacker, *world, "attacker");
  });
}

sightline_status sightline_cue_action(sightline_world* world, int64_t time_ns,
                                      sightline_actor actor, const char* action) {
  return cue(world, time_ns, [&](BehaviorCue& made, const BehaviorLibrary& library) {
    made.actor = agent_from(actor, *world, "actor");
    made.performs = action_from(name_from(action, "action"), library);
  });
}

sightline_status sightline_cue_tag(sightline_world* world, int64_t time_ns, sightline_actor actor,
                                   const char* tag, bool present) {
  return cue(world, time_ns, [&](BehaviorCue& made, const BehaviorLibrary& library) {
    const NameRef known = reference_to(tag, "tag", library.tags);
    Effects& effects = made.effects;
    if (actor == SIGHTLINE_NOBODY) {
      (present ? effects.add_world_tags : effects.remove_world_tags).push_back(known);
      return;
    }
    made.actor = agent_from(actor, *world, "actor");
    (present ? effects.add_tags : effects.remove_tags).push_back(known);
  });
}

sightline_status sightline_cue_threat(sightline_world* world, int64_t time_ns,
                                      sightline_actor actor, double amount) {
  return cue(world, time_ns, [&](BehaviorCue& made, const BehaviorLibrary& /*library*/) {
    made.actor = agent_from(actor, *world, "actor");
    made.effects.add_threat = factor_from(amount, {-billion, billion}, "amount");
  });
}

sightline_status sightline_cue_sets(sightline_world* world, int64_t time_ns, sightline_actor actor,
                                    const char* actions, const char* reactions) {
  return cue(world, time_ns, [&](BehaviorCue& made, const BehaviorLibrary& library) {
    made.actor = agent_from(actor, *world, "actor");
    const auto set_named = [&](const char* name) -> std::optional<NameRef> {
      if (name == nullptr) return std::nullopt;
      return reference_to(name, "action set", library.action_sets);
    };
    made.effects.actions = set_named(actions);
    made.effects.reactions = set_named(reactions);
  });
}
