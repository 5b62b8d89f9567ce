// The part of the C interface that adds, finds and removes actors.
#include <utility>

#include "runtime/capi/arguments.hpp"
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

}  // namespace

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
