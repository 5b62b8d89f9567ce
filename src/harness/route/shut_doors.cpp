#include "harness/route/shut_doors.hpp"

namespace sightline::inline route {

ShutDoors::ShutDoors(const Scenario& scenario) {
  for (const Door& door : scenario.doors) doors_.set({door.object});
}

std::optional<Stop> ShutDoors::stop(const SceneQuery& scene, Point from, Point to, Ticks tick) {
  if (doors_.all().empty()) return std::nullopt;
  doors_.refresh(*scene.level().collision, scene.moved_objects());
  for (const DoorSet::Entry& door : doors_.all()) {
    if (scene.is_present(door.object) && !door.placed.footprint.empty() &&
        stops_step(door.placed, from, to)) {
      return Stop{Stop::Cause::door, door.object, tick, from};
    }
  }
  return std::nullopt;
}

}  // namespace sightline::inline route
