// Where an actor can walk on a level.
#pragma once

#include <optional>

#include "runtime/senses/scene_query.hpp"

namespace sightline::inline cmd_explore {

// The end of a straight walk towards `goal` in the XZ plane, at the floor's height there. Nothing
// if the walk leaves the navmesh or the floor, meets a wall or a door, or is not an even slope.
// Where the start has no floor under it, the walk is level.
std::optional<Point> walk_towards(const Level& level, Point from, Point goal);

// The point on the floor near it, to the millimetre. Nothing if that is off the navmesh, or the
// level has collision and none of it is there.
std::optional<Point> feet_at(const Level& level, Point at);

bool can_walk(const Level& level, Point from, Point to);

Point to_whole_millimetres(Point point);

}  // namespace sightline::inline cmd_explore
