#include "harness/reference/loudest_path.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "runtime/navigation/convex_ring.hpp"

namespace sightline::inline reference {
namespace {

constexpr std::int64_t steps_in_a_micrometre = 4096;

std::int64_t steps_along(Point offset) {
  return square_root(squared_length(offset) * steps_in_a_micrometre * steps_in_a_micrometre);
}

std::int64_t steps_between(Point a, Point b) {
  return steps_along({b.x - a.x, 0, b.z - a.z});
}

Millimetres measure_steps(std::int64_t steps) {
  return nearest_millimetre({steps / steps_in_a_micrometre});
}

std::vector<PointXZ> corners_of(const Navmesh& navmesh, std::uint32_t polygon) {
  std::vector<PointXZ> corners;
  for (const NavEdge& edge : navmesh.edges(polygon)) corners.push_back(in_xz(edge.start));
  return corners;
}

// A door with its clearance, and the polygons that it stands on.
class StandingDoor {
 public:
  StandingDoor(const Navmesh& navmesh, const Obstacle& door, Point one_end, Point other_end)
      : muffle(door.passes), navmesh_(&navmesh), bounds_(door.bounds) {
    const auto holds = [&](std::int64_t half, Point end) {
      return covers(end.y, end.y) && enters_inside(grown(door, half), in_xz(end), in_xz(end));
    };
    std::int64_t fits = 1;
    std::int64_t too_wide = std::max<std::int64_t>(navmesh.agent_radius().count, 50'000) / 2 + 1;
    for (std::int64_t half = too_wide - 1; half > fits; half = (fits + too_wide) / 2)
      (holds(half, one_end) || holds(half, other_end) ? too_wide : fits) = half;
    outline = grown(door, fits);

    const PointXZ middle = in_xz(part_way(bounds_.min, bounds_.max, 1, 2));
    for (std::uint32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
      if (!insides_meet(corners_of(navmesh, polygon), outline)) continue;
      const std::int64_t height = navmesh.on_surface(polygon, middle).at.y;
      if (covers(height, height)) stand_on(polygon);
    }
  }

  bool meets_line(const NavLocation& from, Point to) const {
    if (!enters_inside(outline, in_xz(from.at), in_xz(to))) return false;
    NavScratch scratch;
    return std::ranges::any_of(
        navmesh_->polygons_along(from, in_xz(to), scratch), [&](auto polygon) {
          return polygons.contains(polygon) &&
                 enters_while_touching(outline, corners_of(*navmesh_, polygon), in_xz(from.at),
                                       in_xz(to));
        });
  }

  bool meets_link(Point from, Point to) const {
    return covers(std::min(from.y, to.y), std::max(from.y, to.y)) &&
           enters_inside(outline, in_xz(from), in_xz(to));
  }

  Billionths muffle;
  std::vector<PointXZ> outline;
  std::set<std::uint32_t> polygons;

 private:
  static std::vector<PointXZ> grown(const Obstacle& door, std::int64_t half) {
    std::vector<PointXZ> points;
    for (const PointXZ corner : door.footprint) {
      for (PointXZ step : {PointXZ{2 * half, half}, PointXZ{half, 2 * half}}) {
        for (int quarter = 0; quarter < 4; ++quarter, step = {-step.z, step.x})
          points.push_back(corner - step);
      }
    }
    keep_hull(points);
    return points;
  }

  bool covers(std::int64_t lowest, std::int64_t highest) const {
    return bounds_.min.y <= highest + million && lowest + million <= bounds_.max.y;
  }

  void stand_on(std::uint32_t polygon) {
    if (polygon == no_index || !polygons.insert(polygon).second) return;
    const std::span edges = navmesh_->edges(polygon);
    for (std::size_t side = 0; side < edges.size(); ++side) {
      const Point end = edges[(side + 1) % edges.size()].start;
      if (enters_inside(outline, in_xz(edges[side].start), in_xz(end)))
        stand_on(edges[side].neighbour);
    }
  }

  const Navmesh* navmesh_;
  Aabb bounds_;
};

// The first is the noise's, and the next are the ends of the links, in their order.
std::vector<NavLocation> places_to_go(const Navmesh& navmesh, const NavLocation& noise,
                                      const std::vector<StandingDoor>& doors) {
  std::vector<NavLocation> places{noise};
  for (std::uint32_t link = 0; link < navmesh.links().size(); ++link) {
    for (const NavLocation& end : navmesh.link_ends(link)) places.push_back(end);
  }
  for (std::uint32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
    for (const NavEdge& edge : navmesh.edges(polygon)) {
      if (edge.neighbour == no_index) places.push_back({polygon, edge.start});
    }
  }
  for (const StandingDoor& door : doors) {
    for (const std::uint32_t polygon : door.polygons) {
      for (const PointXZ corner : door.outline) {
        if (ring_holds(corners_of(navmesh, polygon), corner))
          places.push_back(navmesh.on_surface(polygon, corner));
      }
    }
  }
  return places;
}

struct PartPath {
  std::size_t place = 0;
  std::int64_t steps = 0;
  std::int64_t left = billion;
  std::vector<Billionths> muffles;

  void pass(const StandingDoor& door) {
    left = left * door.muffle.count / billion;
    muffles.push_back(door.muffle);
  }
  bool is_louder_than(const PartPath& other) const {
    return Int128{measure_steps(steps).count} * other.left <
           Int128{measure_steps(other.steps).count} * left;
  }
};

}  // namespace

// Dijkstra's search, which comes to a place again whenever more is left of the noise.
std::optional<SoundPath> loudest_path(const Navmesh& navmesh, const NavLocation& listener,
                                      const NavLocation& noise, const std::vector<Obstacle>& doors,
                                      Micrometres limit) {
  std::vector<StandingDoor> standing;
  standing.reserve(doors.size());
  for (const Obstacle& door : doors) standing.emplace_back(navmesh, door, listener.at, noise.at);
  std::vector<NavLocation> places = places_to_go(navmesh, noise, standing);
  places.push_back(listener);

  PartPath start{places.size() - 1};
  for (const StandingDoor& door : standing) {
    if (door.meets_line(listener, listener.at)) start.pass(door);
  }
  std::multimap<std::int64_t, PartPath> open{{0, start}};
  std::vector<std::int64_t> most_left(places.size());
  std::optional<PartPath> best;
  NavScratch scratch;
  while (!open.empty()) {
    const PartPath path = std::move(open.extract(open.begin()).mapped());
    if (path.left <= most_left[path.place] || path.left <= most_left[0]) continue;
    most_left[path.place] = path.left;
    if (path.place == 0 && (!best || path.is_louder_than(*best))) best = path;
    const NavLocation& here = places[path.place];
    const auto go = [&](std::size_t place, bool by_link) {
      const Point there = places[place].at;
      if (path.left <= most_left[place]) return;
      if (!by_link && !navmesh.line_is_clear(here, places[place], scratch)) return;
      PartPath next = path;
      next.place = place;
      next.steps += by_link ? steps_along(there - here.at) : steps_between(here.at, there);
      const std::int64_t least_steps = next.steps + steps_between(there, noise.at);
      if (to_micrometres(measure_steps(least_steps)) > limit) return;
      for (const StandingDoor& door : standing) {
        const bool meets = by_link ? door.meets_link(here.at, there) : door.meets_line(here, there);
        if (meets && !door.meets_line(here, here.at)) next.pass(door);
      }
      open.emplace(least_steps, std::move(next));
    };
    for (std::size_t place = 0; place < places.size(); ++place) go(place, false);
    const std::size_t end = path.place - 1;
    if (end < 2 * navmesh.links().size() && navmesh.links()[end / 2].carries_sound)
      go(1 + (end ^ 1), true);
  }
  if (!best) return std::nullopt;
  return SoundPath{measure_steps(best->steps), best->muffles};
}

}  // namespace sightline::inline reference
