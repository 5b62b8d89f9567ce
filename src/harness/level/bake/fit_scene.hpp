// What the three tests of fit.hpp share. All lengths are micrometres.
#pragma once

#include <set>

#include "harness/level/bake/fit.hpp"
#include "runtime/geometry/triangle.hpp"

namespace sightline::inline level {

// Level directions, a metre long.
struct FitFrame {
  PointXZ forward;

  // Of an offset that is not zero.
  static FitFrame towards(PointXZ offset);
  Point from(Point origin, std::int64_t ahead, std::int64_t aside = 0) const;
};

struct FitScene {
  const Navmesh& navmesh;
  const Collision& baked;
  const Collision& level;  // Doors and sheets too: a game may have baked round them.
  BakeSettings settings;
  bool is_own = false;        // Then it covered the whole of its level.
  std::size_t first_box = 0;  // Among the objects of `baked`.
  std::set<std::int64_t> tile_sides_x;
  std::set<std::int64_t> tile_sides_z;

  // Where a straight walk over the navmesh ends, unless a border stops it.
  std::optional<NavLocation> walk(const NavLocation& from, Point to) const;

  mutable NavScratch scratch;
  mutable std::set<std::string> props;  // Found so far.
};

// The height of the first surface down from `up` above the point to `down` below it.
std::optional<std::int64_t> floor_height(const Collision& collision, Point at, std::int64_t up,
                                         std::int64_t down);

NavBox box_round(std::span<const Point> points);

// In square millimetres, so that its own square fits 128 bits.
Point coarse_normal(const Triangle& corners);

// Whether the face rises by more than `rise` in `run`.
bool is_steeper(Point normal, std::int64_t rise, std::int64_t run);

// Leaves the part of a convex polygon or a line that is not to the right of a line in the XZ plane.
void keep_left_of(std::vector<Point>& corners, PointXZ from, PointXZ to);

// Something stands where the navmesh leads.
std::optional<Misfit> find_crossed_wall(const FitScene& scene);
// The navmesh leads where the floor is gone.
std::optional<Misfit> find_missing_floor(const FitScene& scene);
// The navmesh keeps away from something that is gone.
std::optional<Misfit> find_needless_gap(const FitScene& scene);

}  // namespace sightline::inline level
