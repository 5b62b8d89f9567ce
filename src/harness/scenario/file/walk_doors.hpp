// Finds the doors that are shut when a scripted walk comes to them.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "harness/scenario/scenario.hpp"
#include "runtime/navigation/obstacle.hpp"

namespace sightline::inline scenario {

// A straight stretch of a walk, at the navmesh's height.
struct WalkPiece {
  Keyframe<Point> from;
  Keyframe<Point> to;
};

struct DoorInTheWay {
  Obstacle obstacle;  // As it stands then.
  Ticks tick;
};

// It holds the door in every pose.
Obstacle swept_by(const Door& door, const Obstacle& at_rest);

class WalkDoors {
 public:
  // The scenario's level must be loaded, and outlive this.
  explicit WalkDoors(const Scenario& scenario);

  bool empty() const { return doors_.empty(); }

  // The first that stops a step of the piece within the scenario's duration. One may walk out of a
  // door that holds `start`. `on_test` is called for each step that has to be looked at.
  std::optional<DoorInTheWay> first_in_the_way(const WalkPiece& piece, Point start, bool is_npc,
                                               const std::function<void()>& on_test) const;

 private:
  struct Shape {
    const Door* door;
    Obstacle at_rest;
    Obstacle swept;
  };

  Point feet_on(const WalkPiece& piece, Ticks tick) const;

  const Scenario& scenario_;
  std::vector<Shape> doors_;
};

}  // namespace sightline::inline scenario
