// The part of the C interface that passes whole arrays, for languages in which each call is slow.
#include "runtime/capi/arguments.hpp"
#include "runtime/capi/handles.hpp"

using namespace sightline;

namespace {

template <class Item>
void copy_first(const std::vector<Item>& items, Item* places, std::size_t count, std::size_t size) {
  if (count > items.size()) throw Refusal("there is no event " + std::to_string(items.size()));
  for (std::size_t index = 0; index < count; ++index) {
    char* place = reinterpret_cast<char*>(places) + index * size;
    copy_out(items[index], reinterpret_cast<Item*>(place), size);
  }
}

}  // namespace

sightline_status sightline_set_poses(sightline_world* world, const sightline_actor* actors,
                                     const sightline_pose* poses, size_t count) {
  const sightline_status status = inspect(world, [&](const Simulation& simulation) {
    required_array(actors, count, "actors");
    required_array(poses, count, "poses");
    for (size_t index = 0; index < count; ++index) {
      try {
        actor_from(actors[index], simulation.state(), "actor");
        pose_from(&poses[index]);
      } catch (const Refusal& refusal) {
        throw Refusal("pose " + std::to_string(index) + ": " + refusal.what(), refusal.status());
      }
    }
  });
  if (status != SIGHTLINE_OK) return status;
  for (size_t index = 0; index < count; ++index) {
    const sightline_status set = sightline_set_pose(world, actors[index], &poses[index]);
    if (set != SIGHTLINE_OK) return set;
  }
  return SIGHTLINE_OK;
}

sightline_status sightline_get_events(const sightline_world* world, sightline_event* events,
                                      size_t count, size_t size) {
  return inspect(world, [&](const Simulation& /*simulation*/) {
    copy_first(world->events, events, count, size);
  });
}

sightline_status sightline_get_behavior_events(const sightline_world* world,
                                               sightline_behavior_event* events, size_t count,
                                               size_t size) {
  return inspect(world, [&](const Simulation& /*simulation*/) {
    copy_first(world->behavior_events, events, count, size);
  });
}
