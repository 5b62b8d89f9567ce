// Plays a path on the real runtime, with every NPC's reactions. Only this makes it a route.
#pragma once

#include <optional>
#include <vector>

#include "harness/route/timed_path.hpp"

namespace sightline::inline route {

struct PathReplay {
  std::optional<Stop> stop;
  std::optional<Stop> first_noticed;
  std::vector<Ticks> fresh_evidence;  // The ticks on which a suspicious observer sensed the actor.
};

PathReplay replay_path(const Scenario& scenario, ActorId actor, const TimedPath& path,
                       Forbidden forbidden);

// The same for a scenario in which the actor walks already, up to this tick.
PathReplay replay_until(const Scenario& scenario, ActorId actor, Ticks last, Forbidden forbidden);

}  // namespace sightline::inline route
