// The part of the C interface that changes one actor between ticks.
#include <utility>

#include "runtime/capi/arguments.hpp"
#include "runtime/capi/handles.hpp"
#include "runtime/policy/keys.hpp"

using namespace sightline;

static_assert(static_cast<int>(Presence::absent) == SIGHTLINE_PRESENCE_ABSENT);

namespace {

template <class Work>
sightline_status change_actor(sightline_world* world, sightline_actor actor, const Work& work) {
  return change(world, [&](Simulation& simulation) {
    work(simulation, actor_from(actor, simulation.state(), "actor"));
  });
}

}  // namespace

sightline_status sightline_set_pose(sightline_world* world, sightline_actor actor,
                                    const sightline_pose* pose) {
  return change_actor(world, actor, [&](Simulation& simulation, ActorId id) {
    Pose next = pose_from(pose);
    next.head = simulation.state().poses[id].head;
    simulation.set_pose(id, next);
  });
}

sightline_status sightline_set_head(sightline_world* world, sightline_actor actor, double angle) {
  return change_actor(world, actor, [&](Simulation& simulation, ActorId id) {
    Pose pose = simulation.state().poses[id];
    pose.head = angle_from(angle, "angle");
    simulation.set_pose(id, pose);
  });
}

sightline_status sightline_define_stance(sightline_world* world, sightline_actor actor,
                                         const char* name, double eye,
                                         const sightline_body_point* points, size_t point_count) {
  const sightline_body_point upright{0, eye, 0};
  return sightline_define_leaning_stance(world, actor, name, &upright, points, point_count);
}

sightline_status sightline_define_leaning_stance(sightline_world* world, sightline_actor actor,
                                                 const char* name, const sightline_body_point* eye,
                                                 const sightline_body_point* points,
                                                 size_t point_count) {
  return change_actor(world, actor, [&](Simulation& simulation, ActorId id) {
    const BodyPoint at = body_point_from(required(eye, "eye"), "eye");
    Body shape = body_from({0, 0, points, point_count});
    Stance stance{name_from(name, "name"), at.up, std::move(shape.points), at.forward, at.right};
    if (stance.name == standing_stance) throw Refusal("'stand' is the body's own stance");
    const Body& body = simulation.state().actors[id].spec.body;
    if (body.stances.size() == most_stances && !body.find_stance(stance.name)) {
      throw Refusal("the actor has no room for another stance");
    }
    simulation.define_stance(id, std::move(stance));
  });
}

sightline_status sightline_set_stance(sightline_world* world, sightline_actor actor,
                                      const char* name) {
  return change_actor(world, actor, [&](Simulation& simulation, ActorId id) {
    const ActorSpec& spec = simulation.state().actors[id].spec;
    const std::optional<StanceId> stance = spec.body.find_stance(&required(name, "name"));
    if (!stance) throw Refusal("'" + spec.name + "' has no stance '" + name + "'");
    simulation.set_stance(id, *stance);
  });
}

sightline_status sightline_set_light(sightline_world* world, sightline_actor actor, double light) {
  return change_actor(world, actor, [&](Simulation& simulation, ActorId id) {
    simulation.set_light(id, factor_from(light, any_fraction, "light"));
  });
}

sightline_status sightline_set_presence(sightline_world* world, sightline_actor actor,
                                        sightline_presence presence) {
  return change_actor(world, actor, [&](Simulation& simulation, ActorId id) {
    simulation.set_presence(id, choice_from<Presence>(presence, "presence"));
  });
}

sightline_status sightline_set_team(sightline_world* world, sightline_actor actor,
                                    const char* team) {
  return change_actor(world, actor, [&](Simulation& simulation, ActorId id) {
    simulation.set_team(id, name_from(team, "team"));
  });
}

sightline_status sightline_set_archetype(sightline_world* world, sightline_actor observer,
                                         const char* archetype) {
  return change(world, [&](Simulation& simulation) {
    const ActorId id = observer_from(observer, simulation.state());
    simulation.set_archetype(id, archetype_from(&required(archetype, "archetype"), simulation));
    simulation.reserve_for(id);
  });
}

sightline_status sightline_forget(sightline_world* world, sightline_actor observer,
                                  sightline_actor target) {
  return change(world, [&](Simulation& simulation) {
    const ActorId id = observer_from(observer, simulation.state());
    simulation.forget(
        id, target == SIGHTLINE_NOBODY ? nobody : actor_from(target, simulation.state(), "target"));
  });
}
