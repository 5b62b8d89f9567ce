// What movement asks of the level, and the measures in the XZ plane that the pieces of this folder
// share.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runtime/behavior/body/setback.hpp"
#include "runtime/core/key.hpp"
#include "runtime/core/point.hpp"
#include "runtime/core/tick_rate.hpp"
#include "runtime/core/trigonometry.hpp"
#include "runtime/geometry/collision.hpp"
#include "runtime/navigation/path_finder.hpp"

namespace sightline::inline behavior {

// The tick that is being run.
struct Moment {
  TickRate rate;
  Ticks tick;

  constexpr Ticks after(Nanoseconds span) const { return tick + rate.ticks_up(span); }
};

// The body whose turn it is.
struct WalkingBody {
  bool is_solid = false;
  Micrometres eye;
  Micrometres step_height;
  Micrometres radius;
  Point post;              // Where it has no floor, the ground is level with it.
  std::uint32_t rank = 0;  // By name.
};

// Another NPC, as it was before the tick's turns.
struct Companion {
  Point feet;
  PointXZ step;  // Its last.
  Micrometres radius;
  std::uint32_t rank = 0;
  bool gives_way = false;  // It is able to step aside.

  bool stands() const { return step == PointXZ{}; }
};

// One for each thread.
struct Terrain {
  const Navmesh* navmesh = nullptr;                  // Without one, paths are straight.
  std::function<bool(Point from, Point to)> blocks;  // Collision; without it, nothing blocks.
  // These two are for steps, and so pass through the doors that NPCs open.
  std::function<bool(Point from, Point to)> blocks_step;
  std::function<std::optional<LineHit>(Point from, Point to)> first_hit;  // Of the mesh, if any.

  // Of one tick: the doors that paths go round, and a number that changes with them; 0 for none.
  std::vector<const Obstacle*> walls;
  std::uint64_t walls_stamp = 0;

  // Of one turn.
  WalkingBody walker;
  std::vector<Companion> neighbours;  // In any order.
  std::optional<Setback> setback;
  bool has_waited = false;   // For a neighbour.
  bool is_crossing = false;  // An off-mesh link has taken this turn's step.

  bool collides() const { return walker.is_solid && blocks_step; }

  // Working memory, which changes no answer.
  struct Candidate {
    NavLocation location;
    Int128 cost_but_walk = 0;
    Int128 least_cost = 0;
  };
  NavScratch scratch;
  PathFinder finder;
  NavPath path;
  std::vector<Candidate> candidates;
};

inline constexpr Limits body_reach{0, metres(1000).count};
inline constexpr Limits half_circle{0, degrees(180).count};
inline constexpr Millidegrees whole_circle{360'000};

// Rounded down.
inline Micrometres xz_distance(Point a, Point b) {
  const PointXZ offset = in_xz(b - a);
  return {square_root(xz_dot(offset, offset))};
}

// The same angle, from 0 up to 360 degrees.
constexpr Millidegrees wrapped(Millidegrees angle) {
  return angle - whole_circle * divide_down(angle.count, whole_circle.count);
}

// The shorter way round, positive to the right; a half turn goes to the right.
constexpr Millidegrees turn_between(Millidegrees from, Millidegrees to) {
  const Millidegrees right = wrapped(to - from);
  return right * 2 > whole_circle ? right - whole_circle : right;
}

// The facing that looks from one point to the other, from 0 up to 360 degrees; 0 if they are one.
inline Millidegrees bearing_to(Point from, Point to) {
  const Millidegrees angle = angle_between({}, {to.x - from.x, 0, to.z - from.z});
  return wrapped(to.z < from.z ? -angle : angle);
}

// The level offset of that length along a facing.
inline Point offset_along(Millidegrees facing, Micrometres length) {
  return turn(rotation(to_nanodegrees(facing)), length, {});
}

}  // namespace sightline::inline behavior
