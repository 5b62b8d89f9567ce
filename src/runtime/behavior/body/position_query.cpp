#include "runtime/behavior/body/position_query.hpp"

#include <algorithm>
#include <tuple>

#include "runtime/behavior/body/threat.hpp"

namespace sightline::inline behavior {
namespace {

using Candidate = Terrain::Candidate;

Millimetres measured(Point a, Point b) {
  return nearest_millimetre(xz_distance(a, b));
}

// The grid is the world's, so that a step to the side does not move the points.
void generate(const PositionQuery& query, const QueryOrder& order, Point start, Terrain& terrain,
              Random random) {
  const Point centre = query.around == QueryCentre::self ? order.feet : order.target;
  const Pose watcher{
      order.target, order.target_facing.value_or(bearing_to(order.target, order.feet)), {}};
  const std::int64_t spacing = query.spacing.count;
  const std::int64_t radius = query.radius.count;
  terrain.candidates.clear();
  for (std::int64_t x = divide_up(centre.x - radius, spacing) * spacing; x <= centre.x + radius;
       x += spacing) {
    for (std::int64_t z = divide_up(centre.z - radius, spacing) * spacing; z <= centre.z + radius;
         z += spacing) {
      const Point at{x, centre.y, z};
      if (!in_bounds(at) || !within(at, centre, query.radius)) continue;
      const std::int64_t chance = random.between(0, query.chance.count / thousand);
      const Millimetres from_target = measured(at, order.target);
      if (to_micrometres(from_target) < query.min_distance) continue;
      if (query.min_angle.count > 0 && angle_off_facing(watcher, at) < query.min_angle) continue;
      const std::optional<NavLocation> location =
          terrain.navmesh != nullptr
              ? terrain.navmesh->floor_at(at, std::max(query.radius, metres(1)))
              : NavLocation{0, {x, order.feet.y, z}};
      if (!location) continue;
      const Int128 cost =
          Int128{from_target.count} * query.distance_cost.count + Int128{chance} * billion;
      terrain.candidates.push_back(
          {*location, cost, cost + Int128{measured(start, at).count} * query.walk_cost.count});
    }
  }
}

bool sight_fits(QuerySight sight, const QueryOrder& order, Point spot, const Terrain& terrain) {
  if (sight == QuerySight::any) return true;
  const Point other = sight == QuerySight::hidden_from_self ? order.feet : order.target;
  const bool hidden =
      terrain.blocks && terrain.blocks(raised(other, order.eye), raised(spot, order.eye));
  return hidden != (sight == QuerySight::sees_target);
}

}  // namespace

PositionQuery preset_query(QueryPreset preset) {
  PositionQuery query;
  switch (preset) {
    case QueryPreset::cover:
      query.min_distance = metres(2);
      query.sight = QuerySight::hidden_from_target;
      break;
    case QueryPreset::flank:
      query.around = QueryCentre::target;
      query.radius = metres(5);
      query.min_distance = metres(3);
      query.min_angle = degrees(90);
      query.sight = QuerySight::sees_target;
      break;
    case QueryPreset::search:
      query.around = QueryCentre::target;
      query.radius = metres(8);
      query.spacing = metres(2);
      query.min_walk = metres(2);
      query.walk_cost = {};
      query.chance = metres(10);
      break;
    case QueryPreset::retreat:
      query.spacing = metres(2);
      query.walk_cost = {billion / 2};
      query.distance_cost = {-billion};
      break;
  }
  return query;
}

std::optional<Point> find_position(const PositionQuery& query, const QueryOrder& order,
                                   Terrain& terrain, Random& random) {
  const Random chance(random.next());
  const std::optional<NavLocation> start =
      terrain.navmesh != nullptr ? terrain.navmesh->locate(order.feet) : NavLocation{0, order.feet};
  if (!start) return {};
  const Micrometres lift{start->at.y - order.feet.y};
  generate(query, order, start->at, terrain, chance);

  // No path is shorter than the straight line, so most points need neither a ray nor a search.
  std::sort(terrain.candidates.begin(), terrain.candidates.end(),
            [](const Candidate& a, const Candidate& b) {
              return std::tie(a.least_cost, a.location.at) < std::tie(b.least_cost, b.location.at);
            });
  std::optional<std::pair<Int128, PointXZ>> best;
  std::optional<Point> found;
  for (const Candidate& candidate : terrain.candidates) {
    if (best && candidate.least_cost > best->first) break;
    const Point spot = raised(candidate.location.at, -lift);
    if (!sight_fits(query.sight, order, spot, terrain)) continue;
    const std::optional<Millimetres> length =
        terrain.navmesh != nullptr
            ? terrain.finder.length(*terrain.navmesh, {*start, candidate.location, terrain.walls,
                                                       Traveller::walker, query.max_walk})
            : measured(order.feet, spot);
    if (!length || to_micrometres(*length) < query.min_walk ||
        to_micrometres(*length) > query.max_walk) {
      continue;
    }
    const std::pair rank(candidate.cost_but_walk + Int128{length->count} * query.walk_cost.count,
                         in_xz(spot));
    if (best && *best < rank) continue;
    best = rank;
    found = spot;
  }
  return found;
}

}  // namespace sightline::inline behavior
