#include "runtime/navigation/obstacle_map.hpp"

#include <algorithm>
#include <cstdlib>

namespace sightline::inline navigation {
namespace {

// So that no path slips between a door and its frame, or ends a step on a door's face.
constexpr Micrometres least_clearance{50'000};

// The footprint, swept by the octagon whose corners are (2, 1) and (1, 2) halves, with any signs.
void sweep_footprint(const Obstacle& obstacle, std::int64_t half, std::vector<PointXZ>& outline) {
  outline.clear();
  for (const PointXZ corner : obstacle.footprint) {
    for (const std::int64_t x : {-half, half}) {
      for (const std::int64_t z : {-half, half}) {
        outline.push_back({corner.x + 2 * x, corner.z + z});
        outline.push_back({corner.x + x, corner.z + 2 * z});
      }
    }
  }
  keep_hull(outline);
}

// By how much that half must shrink, at least, until the point is not inside the outline.
std::int64_t depth_in(ConvexRing outline, PointXZ point) {
  Int128 least = INT64_MAX;
  PointXZ start = outline.back();
  for (const PointXZ end : outline) {
    const Int128 depth = xz_area(start, end, point);
    if (depth <= 0) return 0;
    const std::int64_t x = std::abs(end.x - start.x);
    const std::int64_t z = std::abs(end.z - start.z);
    least = std::min(least, divide_up<Int128>(depth, x + z + std::max(x, z)));
    start = end;
  }
  return static_cast<std::int64_t>(least);
}

// At every height.
Aabb column_round(const Aabb& box, std::int64_t margin) {
  return {{box.min.x - margin, INT64_MIN, box.min.z - margin},
          {box.max.x + margin, INT64_MAX, box.max.z + margin}};
}

bool stands_on(const ObstacleMap::Placed& placed, std::uint32_t polygon) {
  return std::find(placed.polygons.begin(), placed.polygons.end(), polygon) !=
         placed.polygons.end();
}

}  // namespace

void ObstacleMap::reset(const Navmesh& navmesh, const PathRequest& request) {
  navmesh_ = &navmesh;
  request_ = &request;
  band_ = request.traveller == Traveller::walker ? walker_band : sound_band;
  half_clearance_ = std::max(navmesh.agent_radius(), least_clearance).count / 2;
  slots_.assign(request.obstacles.size(), no_index);
  placed_count_ = 0;
  heeded_.clear();
}

void ObstacleMap::heed_those_met(const NavLocation& from, const PathStop& to) {
  Aabb leg{from.at, from.at};
  leg.include(to.location.at);
  leg = column_round(leg, 2 * half_clearance_);
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    if (!request_->obstacles[index]->bounds.meets(leg)) continue;
    Placed& placed = place(index);
    if (placed.is_heeded || !meets(placed, from, to)) continue;
    placed.is_heeded = true;
    heeded_.push_back(slots_[index]);
  }
}

void ObstacleMap::add_corners(const Placed& placed, std::vector<NavLocation>& corners) {
  for (const std::uint32_t polygon : placed.polygons) {
    const ConvexRing ring = ring_of(polygon);
    for (const PointXZ corner : placed.outline) {
      if (ring_holds(ring, corner)) corners.push_back(navmesh_->on_surface(polygon, corner));
    }
  }
}

ObstacleMap::Placed& ObstacleMap::place(std::size_t index) {
  if (slots_[index] != no_index) return placed_[slots_[index]];
  if (placed_count_ == placed_.size()) placed_.emplace_back();
  slots_[index] = placed_count_;
  Placed& placed = placed_[placed_count_++];
  placed.obstacle = request_->obstacles[index];
  placed.index = static_cast<std::uint32_t>(index);
  placed.passes = request_->traveller == Traveller::sound ? placed.obstacle->passes : Billionths{};
  placed.is_heeded = false;
  placed.polygons.clear();
  grow(placed);
  if (!placed.outline.empty()) find_polygons(placed);
  return placed;
}

// The clearance shrinks until both ends of the path are outside, so that one may walk up to a door.
void ObstacleMap::grow(Placed& placed) const {
  sweep_footprint(*placed.obstacle, half_clearance_, placed.outline);
  const auto room_for = [&](Point end) {
    if (!band_.meets(*placed.obstacle, end.y, end.y)) return half_clearance_;
    return half_clearance_ - depth_in(placed.outline, in_xz(end));
  };
  const std::int64_t at_start = room_for(request_->from.at);
  const std::int64_t half = std::min(at_start, room_for(request_->to.at));
  if (at_start < 1 && request_->traveller == Traveller::walker) {
    placed.outline.clear();
  } else if (half != half_clearance_) {
    sweep_footprint(*placed.obstacle, std::max<std::int64_t>(half, 1), placed.outline);
  }
}

void ObstacleMap::find_polygons(Placed& placed) {
  const Aabb& bounds = placed.obstacle->bounds;
  const PointXZ middle = in_xz(part_way(bounds.min, bounds.max, 1, 2));
  navmesh_->for_each_polygon_near(
      column_round(bounds, 2 * half_clearance_), [&](std::uint32_t polygon) {
        if (!insides_meet(ring_of(polygon), placed.outline)) return;
        const std::int64_t ground = navmesh_->on_surface(polygon, middle).at.y;
        if (band_.meets(*placed.obstacle, ground, ground)) placed.polygons.push_back(polygon);
      });
  // So it ends only at its own outline or at a wall, and a path need bend nowhere else.
  for (std::size_t i = 0; i < placed.polygons.size(); ++i) {
    const std::span<const NavEdge> edges = navmesh_->edges(placed.polygons[i]);
    const NavEdge* edge = &edges.back();
    for (const NavEdge& next : edges) {
      if (edge->neighbour != no_index && !stands_on(placed, edge->neighbour) &&
          enters_inside(placed.outline, in_xz(edge->start), in_xz(next.start))) {
        placed.polygons.push_back(edge->neighbour);
      }
      edge = &next;
    }
  }
  std::sort(placed.polygons.begin(), placed.polygons.end());
}

bool ObstacleMap::meets(const Placed& placed, const NavLocation& from, const PathStop& to) {
  const PointXZ start = in_xz(from.at);
  const PointXZ end = in_xz(to.location.at);
  if (placed.outline.empty() || !enters_inside(placed.outline, start, end)) return false;
  if (to.link != no_index) {
    const auto [lowest, highest] = std::minmax(from.at.y, to.location.at.y);
    return band_.meets(*placed.obstacle, lowest, highest);
  }
  const std::span crossed = navmesh_->polygons_along(from, end, scratch_);
  return std::any_of(crossed.begin(), crossed.end(), [&](std::uint32_t polygon) {
    return stands_on(placed, polygon) &&
           enters_while_touching(placed.outline, ring_of(polygon), start, end);
  });
}

ConvexRing ObstacleMap::ring_of(std::uint32_t polygon) {
  ring_.clear();
  for (const NavEdge& edge : navmesh_->edges(polygon)) ring_.push_back(in_xz(edge.start));
  return ring_;
}

}  // namespace sightline::inline navigation
