// The doors and moving objects that stop the actor, who opens none.
#pragma once

#include <optional>

#include "harness/route/timed_path.hpp"
#include "runtime/senses/door_set.hpp"

namespace sightline::inline route {

class ShutDoors {
 public:
  explicit ShutDoors(const Scenario& scenario);

  // The one, if any, that lies across a tick's move.
  std::optional<Stop> stop(const SceneQuery& scene, Point from, Point to, Ticks tick);

 private:
  DoorSet doors_;  // The scene's own leaves some out in a level without a navmesh.
};

}  // namespace sightline::inline route
