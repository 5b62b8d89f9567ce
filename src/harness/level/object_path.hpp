// How an object of a level moves.
#pragma once

#include <vector>

#include "harness/level/keyframe.hpp"
#include "runtime/core/point.hpp"

namespace sightline::inline level {

// The parts of an ObjectPose. A channel is empty, or starts at time 0; its times strictly increase.
struct ObjectPath {
  Point hinge;
  std::vector<Keyframe<Point>> offset;
  std::vector<Keyframe<Millidegrees>> turn;
};

}  // namespace sightline::inline level
