// The part of the C interface that a game calls while it runs.
#include <algorithm>
#include <cstddef>
#include <utility>

#include "runtime/capi/arguments.hpp"
#include "runtime/capi/behavior_output.hpp"
#include "runtime/capi/handles.hpp"
#include "runtime/capi/results.hpp"

using namespace sightline;

namespace {

// The arguments of sightline_add_actor.
struct ActorArguments {
  const char* name;
  const char* archetype;
  const char* team;
  const sightline_body* body;
  const sightline_pose* pose;
};

sightline_actor add(sightline_world& world, const ActorArguments& arguments, ActorKind kind) {
  Simulation& simulation = *world.simulation;
  ActorSpec spec{.name = name_from(arguments.name, "name"), .kind = kind};
  if (world.living.contains(spec.name)) {
    throw Refusal("a living actor is already named '" + spec.name + "'");
  }
  if (arguments.archetype != nullptr) {
    spec.archetype = archetype_from(arguments.archetype, simulation);
    const Archetype& archetype = simulation.policy().archetypes[*spec.archetype];
    spec.team = archetype.team;
    spec.body = archetype.body;
  }
  if (arguments.team != nullptr) spec.team = name_from(arguments.team, "team");
  if (arguments.body != nullptr) {
    Body own = body_from(*arguments.body);
    own.stances = std::move(spec.body.stances);
    spec.body = std::move(own);
  }
  const Pose first_pose = pose_from(arguments.pose);
  const SimulationState& state = simulation.state();
  if (state.actors.size() == most_actor_ids || state.actors_added == last_serial) {
    throw Refusal("the world has no room for another actor");
  }

  const ActorId id = simulation.add_actor(std::move(spec), first_pose);
  simulation.reserve_for(id);
  world.events.reserve(simulation.event_capacity());
  world.living.emplace(arguments.name, id);
  return to_game(id, state);
}

sightline_status report_damage(sightline_world* world, int64_t time_ns, sightline_actor source,
                               sightline_actor victim, bool hidden) {
  return change(world, [&](Simulation& simulation) {
    simulation.report(Damage{time_from(time_ns, world->rate(), "time_ns"),
                             actor_from(source, simulation.state(), "source"),
                             actor_from(victim, simulation.state(), "victim"), hidden});
  });
}

class Ticking {
 public:
  explicit Ticking(sightline_world& world) : world_(world) { world_.ticking = true; }
  Ticking(const Ticking&) = delete;
  Ticking& operator=(const Ticking&) = delete;
  ~Ticking() { world_.ticking = false; }

 private:
  sightline_world& world_;
};

// Events are converted at once, because the game may remove actors while it reads them.
void step(sightline_world& world, Instant pose_time) {
  const Ticking ticking(world);
  Simulation& simulation = *world.simulation;
  Workers this_thread;
  simulation.step(pose_time, this_thread);
  for (const Event& event : simulation.events()) world.events.push_back(to_game(event, simulation));
  if (world.behavior_system) step_behavior(world);
}

}  // namespace

sightline_status sightline_set_object_present(sightline_world* world, size_t object, bool present) {
  return change(world, [&](Simulation& simulation) {
    if (object >= simulation.scene_query().object_count()) {
      throw Refusal("the level has no object " + std::to_string(object));
    }
    simulation.set_present(static_cast<std::uint32_t>(object), present);
  });
}

sightline_status sightline_add_actor(sightline_world* world, const char* name,
                                     const char* archetype, const char* team,
                                     const sightline_body* body, const sightline_pose* pose,
                                     sightline_actor* actor) {
  return change(world, [&](Simulation& /*simulation*/) {
    required(actor, "the place for the id") = SIGHTLINE_NOBODY;
    *actor = add(*world, {name, archetype, team, body, pose}, ActorKind::character);
  });
}

sightline_status sightline_add_clue(sightline_world* world, const char* name,
                                    sightline_clue_kind kind, const char* team,
                                    const sightline_body* body, const sightline_pose* pose,
                                    sightline_actor* actor) {
  return change(world, [&](Simulation& /*simulation*/) {
    required(actor, "the place for the id") = SIGHTLINE_NOBODY;
    if (kind != SIGHTLINE_CLUE_OBJECT && kind != SIGHTLINE_CLUE_SOUND) {
      throw Refusal("kind is none of its constants");
    }
    *actor = add(*world, {name, nullptr, team, body, pose},
                 kind == SIGHTLINE_CLUE_OBJECT ? ActorKind::object : ActorKind::sound);
  });
}

sightline_status sightline_remove_actor(sightline_world* world, sightline_actor actor) {
  return change(world, [&](Simulation& simulation) {
    const ActorId id = actor_from(actor, simulation.state(), "actor");
    world->living.erase(simulation.state().actors[id].spec.name);
    simulation.remove_actor(id);
    if (world->behavior_system) world->behavior_system->remove_agent(id);
  });
}

sightline_status sightline_set_pose(sightline_world* world, sightline_actor actor,
                                    const sightline_pose* pose) {
  return change(world, [&](Simulation& simulation) {
    const ActorId id = actor_from(actor, simulation.state(), "actor");
    Pose next = pose_from(pose);
    next.head = simulation.state().poses[id].head;
    simulation.set_pose(id, next);
  });
}

sightline_actor sightline_find_actor(const sightline_world* world, const char* name) {
  if (world == nullptr || world->broken || name == nullptr) return SIGHTLINE_NOBODY;
  const auto found = world->living.find(std::string_view(name));
  return to_game(found == world->living.end() ? nobody : found->second, world->simulation->state());
}

const char* sightline_actor_name(const sightline_world* world, sightline_actor actor) {
  if (world == nullptr || world->broken) return nullptr;
  const SimulationState& state = world->simulation->state();
  const ActorId id = find_living(actor, state);
  return id == nobody ? nullptr : state.actors[id].spec.name.c_str();
}

sightline_status sightline_report_noise(sightline_world* world, int64_t time_ns,
                                        sightline_actor source, double loudness,
                                        const sightline_vec3* at) {
  return sightline_report_noise_of_kind(world, time_ns, source, nullptr, loudness, at);
}

sightline_status sightline_report_noise_of_kind(sightline_world* world, int64_t time_ns,
                                                sightline_actor source, const char* kind,
                                                double loudness, const sightline_vec3* at) {
  return change(world, [&](Simulation& simulation) {
    Noise noise{time_from(time_ns, world->rate(), "time_ns"),
                actor_from(source, simulation.state(), "source"),
                factor_from(loudness, {0, max_loudness.count}, "loudness")};
    if (at != nullptr) noise.at = point_from(*at, "each coordinate of a noise");
    if (kind != nullptr)
      noise.kind = find_noise_kind(simulation.compiled_policy().noise_kinds, kind);
    simulation.report(noise);
  });
}

sightline_status sightline_report_damage(sightline_world* world, int64_t time_ns,
                                         sightline_actor source, sightline_actor victim) {
  return report_damage(world, time_ns, source, victim, false);
}

sightline_status sightline_report_hidden_damage(sightline_world* world, int64_t time_ns,
                                                sightline_actor source, sightline_actor victim) {
  return report_damage(world, time_ns, source, victim, true);
}

sightline_status sightline_forget(sightline_world* world, sightline_actor observer,
                                  sightline_actor target) {
  return change(world, [&](Simulation& simulation) {
    const ActorId id = observer_from(observer, simulation.state());
    simulation.forget(
        id, target == SIGHTLINE_NOBODY ? nobody : actor_from(target, simulation.state(), "target"));
  });
}

sightline_status sightline_set_clock(sightline_world* world, int64_t clock_ns) {
  return change(world, [&](Simulation& simulation) {
    const Nanoseconds clock = time_from(clock_ns, world->rate(), "clock_ns");
    if (const auto& last = simulation.state().clock; last && clock < *last) {
      throw Refusal("clock_ns must not go back, and it was " + std::to_string(last->count));
    }
    simulation.advance_to(clock);
  });
}

int32_t sightline_tick_rate(const sightline_world* world) {
  return world != nullptr ? static_cast<int32_t>(world->rate().per_second) : 0;
}

int64_t sightline_ticks_due(const sightline_world* world) {
  // A broken world has none, so that a loop over them ends.
  return world != nullptr && !world->broken ? world->simulation->ticks_due().count : 0;
}

int64_t sightline_next_tick(const sightline_world* world) {
  return world != nullptr ? world->simulation->next_tick().count : 0;
}

int64_t sightline_next_tick_time(const sightline_world* world) {
  return world != nullptr ? world->rate().time_up(world->simulation->next_tick()).count : 0;
}

sightline_status sightline_run_tick(sightline_world* world) {
  return change(world, [&](Simulation& simulation) {
    if (!simulation.tick_is_due()) {
      throw Refusal("no tick is due; set the clock first", SIGHTLINE_WRONG_TIME);
    }
    world->clear_events();
    step(*world, TickRate::instant(simulation.next_tick()));
  });
}

sightline_status sightline_run_frame(sightline_world* world, int64_t max_ticks) {
  return change(world, [&](Simulation& simulation) {
    if (max_ticks < 0) throw Refusal("max_ticks must not be negative");
    world->clear_events();
    for (int64_t ran = 0; ran < max_ticks && simulation.tick_is_due(); ++ran) {
      step(*world, world->rate().instant(*simulation.state().clock));
    }
  });
}

sightline_status sightline_get_pair(const sightline_world* world, sightline_actor observer,
                                    sightline_actor target, sightline_pair* pair, size_t size) {
  return inspect(world, [&](const Simulation& simulation) {
    const SimulationState& state = simulation.state();
    const ActorId id = observer_from(observer, state);
    const Pair known = simulation.pair(id, actor_from(target, state, "target"));
    const CompiledArchetype& compiled =
        simulation.compiled_policy().by_archetype[*state.actors[id].spec.archetype];
    copy_out(to_game(known, compiled.rules, state.next_tick - Ticks{1}), pair, size);
  });
}

sightline_status sightline_get_primary(const sightline_world* world, sightline_actor observer,
                                       sightline_actor* target) {
  return inspect(world, [&](const Simulation& simulation) {
    const ActorId id = observer_from(observer, simulation.state());
    const ActorId primary = simulation.primary(id);
    required(target, "the place for the target") =
        to_game(simulation.pair(id, primary).is_tracked() ? primary : nobody, simulation.state());
  });
}

size_t sightline_event_count(const sightline_world* world) {
  return world != nullptr && !world->broken ? world->events.size() : 0;
}

sightline_status sightline_get_event(const sightline_world* world, size_t index,
                                     sightline_event* event, size_t size) {
  return inspect(world, [&](const Simulation& /*simulation*/) {
    if (index >= world->events.size()) throw Refusal("there is no event " + std::to_string(index));
    copy_out(world->events[index], event, size);
  });
}
