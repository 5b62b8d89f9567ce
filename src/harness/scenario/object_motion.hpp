// Where the keyframes of a level's object put it.
#pragma once

#include "harness/level/time_spans.hpp"
#include "harness/scenario/motion.hpp"
#include "runtime/geometry/object_pose.hpp"

namespace sightline::inline scenario {

inline ObjectPose object_pose(const Door& door, Instant time, TickRate rate) {
  return {door.path.hinge, channel_at(door.path.offset, time, rate),
          channel_at(door.path.turn, time, rate)};
}

}  // namespace sightline::inline scenario
