// The part of the C interface that changes doors, volumes, the seed and attitudes between ticks.
#include <algorithm>
#include <span>
#include <utility>

#include "runtime/capi/arguments.hpp"
#include "runtime/capi/handles.hpp"

using namespace sightline;

static_assert(static_cast<int>(VolumeKind::door) == SIGHTLINE_VOLUME_DOOR);
static_assert(static_cast<int>(Attitude::hostile) == SIGHTLINE_ATTITUDE_HOSTILE);

sightline_status sightline_set_object_present(sightline_world* world, size_t object, bool present) {
  return change(world, [&](Simulation& simulation) {
    simulation.set_present(object_from(object, simulation), present);
  });
}

sightline_status sightline_set_object_pose(sightline_world* world, size_t object,
                                           const sightline_vec3* offset, double turn,
                                           const sightline_vec3* hinge) {
  return change(world, [&](Simulation& simulation) {
    const ObjectPose pose{point_from(required(hinge, "hinge"), "each coordinate of hinge"),
                          point_from(required(offset, "offset"), "each coordinate of offset"),
                          angle_from(turn, "turn")};
    simulation.set_object_pose(object_from(object, simulation), pose);
  });
}

sightline_status sightline_set_volumes(sightline_world* world, const sightline_volume* volumes,
                                       size_t count) {
  return sightline_set_volumes_with_options(world, volumes, nullptr, count);
}

sightline_status sightline_set_volumes_with_options(sightline_world* world,
                                                    const sightline_volume* volumes,
                                                    const sightline_volume_options* options,
                                                    size_t count) {
  return change(world, [&](Simulation& simulation) {
    const std::span given(required_array(volumes, count, "volumes"), count);
    std::vector<Volume> checked(count);
    for (std::size_t index = 0; index < count; ++index) {
      checked[index] = volume_from(
          given[index], options != nullptr ? options[index] : sightline_volume_options{});
    }
    simulation.set_volumes(checked);
  });
}

sightline_status sightline_set_seed(sightline_world* world, uint64_t seed) {
  return change(world, [&](Simulation& simulation) { simulation.set_seed(seed); });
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
