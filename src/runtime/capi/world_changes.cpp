// The part of the C interface that changes actors, volumes and attitudes between ticks.
#include <algorithm>
#include <span>
#include <utility>

#include "runtime/capi/arguments.hpp"
#include "runtime/capi/handles.hpp"
#include "runtime/policy/keys.hpp"

using namespace sightline;

static_assert(static_cast<int>(VolumeKind::door) == SIGHTLINE_VOLUME_DOOR);
static_assert(static_cast<int>(Presence::absent) == SIGHTLINE_PRESENCE_ABSENT);
static_assert(static_cast<int>(Attitude::hostile) == SIGHTLINE_ATTITUDE_HOSTILE);

namespace {

template <class Work>
sightline_status change_actor(sightline_world* world, sightline_actor actor, const Work& work) {
  return change(world, [&](Simulation& simulation) {
    work(simulation, actor_from(actor, simulation.state(), "actor"));
  });
}

}  // namespace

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
  return change_actor(world, actor, [&](Simulation& simulation, ActorId id) {
    Body shape = body_from({eye, 0, points, point_count});
    Stance stance{name_from(name, "name"), shape.eye, std::move(shape.points)};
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

sightline_status sightline_set_volumes(sightline_world* world, const sightline_volume* volumes,
                                       size_t count) {
  return change(world, [&](Simulation& simulation) {
    const std::span given(required_array(volumes, count, "volumes"), count);
    std::vector<Volume> checked(count);
    std::transform(given.begin(), given.end(), checked.begin(), volume_from);
    simulation.set_volumes(checked);
  });
}

sightline_status sightline_set_seed(sightline_world* world, uint64_t seed) {
  return change(world, [&](Simulation& simulation) { simulation.set_seed(seed); });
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

sightline_status sightline_set_attitude(sightline_world* world, const char* team, const char* other,
                                        sightline_attitude attitude) {
  return change(world, [&](Simulation& simulation) {
    AttitudeRule rule{{name_from(team, "team"), name_from(other, "other")},
                      choice_from<Attitude>(attitude, "attitude")};
    const std::vector<AttitudeRule>& rules = simulation.state().attitudes;
    const auto is_replaced = [&](const AttitudeRule& known) {
      return std::is_permutation(known.teams.begin(), known.teams.end(), rule.teams.begin());
    };
    if (rules.size() == most_attitude_changes &&
        std::none_of(rules.begin(), rules.end(), is_replaced)) {
      throw Refusal("the world has no room for the attitude of another two teams");
    }
    simulation.set_attitude(std::move(rule));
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
