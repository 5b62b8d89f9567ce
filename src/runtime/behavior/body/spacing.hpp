// Keeps NPCs from standing or walking on one spot. Those who meet or cross pass through each other,
// so that nobody can block a doorway.
#pragma once

#include <optional>

#include "runtime/behavior/body/terrain.hpp"

namespace sightline::inline behavior {

// Whether the step would end in a neighbour who is ahead, going the same way at about that pace.
// One who waits holds nobody up on the next tick, so no ring of them waits for ever.
bool must_wait(Point feet, Point to, const Terrain& terrain);

// Whether a neighbour stands on the goal, and the step would lead further into one who stands.
bool is_crowded_out(Point feet, Point to, Point goal, const Terrain& terrain);

// The level offset that takes one who stands out of a standing neighbour with the better claim.
std::optional<Point> way_aside(const Pose& pose, const Terrain& terrain);

// How far off a neighbour may be, beyond two radii and a step, and still matter.
inline constexpr Micrometres crowd_reach = metres(3);

}  // namespace sightline::inline behavior
