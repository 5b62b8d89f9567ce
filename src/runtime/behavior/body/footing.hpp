// One step over the level's collision: the floor under the feet, and what stands in the way.
#pragma once

#include <optional>

#include "runtime/behavior/body/terrain.hpp"

namespace sightline::inline behavior {

// Moves the feet straight to `to` in the XZ plane, along the floor, or leaves them and says what
// stops them. The height of `to` counts only where there is no floor.
std::optional<Blockage> take_step(Point& feet, Point to, const Terrain& terrain);

// The floor within a step of the feet, if the terrain's walker collides.
std::optional<Point> floor_under(Point feet, const Terrain& terrain);

Point held_in_bounds(Point point);

}  // namespace sightline::inline behavior
