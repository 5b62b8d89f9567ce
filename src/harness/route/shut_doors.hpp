// The doors and moving objects that stop the actor, who opens none.
#pragma once

#include <optional>
#include <vector>

#include "harness/route/timed_path.hpp"
#include "runtime/geometry/object_pose.hpp"
#include "runtime/navigation/obstacle.hpp"

namespace sightline::inline route {

class ShutDoors {
 public:
  // The scenario must outlive it.
  ShutDoors(const Scenario& scenario, ActorId actor, Point goal);

  // The one, if any, that a tick's move touches, or comes nearer to than the actor's radius. It may
  // leave one that has shut beside it, and walk up to a goal that lies beside one.
  std::optional<Stop> stop(const SceneQuery& scene, Point from, Point to, Ticks tick) const;

 private:
  struct DoorShape {
    const Door* door;
    Obstacle at_rest;
    Aabb reach;  // Feet outside it are clear of the door in every pose.
  };

  struct Moment {
    Instant time;
    Point feet;
    ObjectPose pose;
  };

  Moment moment(const DoorShape& shape, Instant time, Point feet) const;
  bool stops_during(const DoorShape& shape, Moment from, const Moment& to) const;
  bool stops_at_rest(const Obstacle& door, Point from, Point to, Point goal) const;

  TickRate rate_;
  Micrometres clearance_;
  Point goal_;
  std::vector<DoorShape> shapes_;
};

}  // namespace sightline::inline route
