// `path: {walk: [...]}`: a patrol over the navmesh, worked out into keyframes.
#pragma once

#include <functional>

#include "harness/scenario/file/walk_doors.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

struct WalkSetting {
  const Scenario& scenario;  // With its level loaded.
  const WalkDoors& doors;
  bool is_npc;
  Micrometres pivot;  // How far above the feet the waypoints lie.
  std::int64_t&
      keyframes_left;  // Of all the scenario's walks, since a short text can loop for long.
  std::function<void(Nanoseconds, const Field& stance)> take_stance;
};

// Extends the motion's position and facing, each of which holds at most the actor's own key.
void read_walk(const Field& path, const WalkSetting& setting, Motion& motion);

}  // namespace sightline::inline scenario
