#include "harness/coverage/floors.hpp"

#include <cstdlib>
#include <map>
#include <numeric>
#include <utility>

namespace sightline::inline coverage {

std::vector<std::uint8_t> doors_as_passable(const Scenario& scenario) {
  if (scenario.doors.empty()) return {};
  std::vector<std::uint8_t> passable(scenario.level.collision->mesh().objects.size());
  for (const Door& door : scenario.doors) passable[door.object] = 1;
  return passable;
}

std::optional<Point> floor_near(const Level& level, Point feet, PassableObjects doors) {
  if (!level.collision) return std::nullopt;
  const auto hit = level.collision->first_hit(raised(feet, floor_tolerance),
                                              raised(feet, -floor_tolerance), doors);
  if (!hit) return std::nullopt;
  return Point{feet.x, hit->at.y, feet.z};
}

std::vector<Point> standing_places(const Scenario& scenario) {
  std::vector<Point> places;
  for (const Actor& actor : scenario.actors) {
    if (actor.spec.kind != ActorKind::character) continue;
    for (const Keyframe<Point>& keyframe : actor.motion.position) places.push_back(keyframe.value);
  }
  return places;
}

std::vector<std::uint32_t> reachable_polygons(const Navmesh& navmesh,
                                              std::span<const Point> starts) {
  std::vector<std::uint32_t> reached;
  std::vector<std::uint8_t> is_reached(navmesh.polygon_count());
  const auto reach = [&](std::uint32_t polygon) {
    if (polygon != no_index && std::exchange(is_reached[polygon], 1) == 0)
      reached.push_back(polygon);
  };
  for (const Point start : starts) {
    const std::optional<NavLocation> location = navmesh.locate(start);
    if (location && std::abs(location->at.y - start.y) <= floor_tolerance.count)
      reach(location->polygon);
  }
  std::multimap<std::uint32_t, std::uint32_t> linked;
  for (std::uint32_t link = 0; link < navmesh.links().size(); ++link) {
    const auto ends = navmesh.link_ends(link);
    linked.emplace(ends[0].polygon, ends[1].polygon);
    if (!navmesh.links()[link].one_way) linked.emplace(ends[1].polygon, ends[0].polygon);
  }
  for (std::size_t next = 0; next < reached.size();) {
    const std::uint32_t polygon = reached[next++];
    for (const NavEdge& edge : navmesh.edges(polygon)) reach(edge.neighbour);
    for (auto [link, end] = linked.equal_range(polygon); link != end; ++link) reach(link->second);
  }
  if (reached.empty()) {
    reached.resize(navmesh.polygon_count());
    std::iota(reached.begin(), reached.end(), 0U);
  }
  return reached;
}

std::vector<Triangle> surface_of(const Navmesh& navmesh, std::span<const std::uint32_t> polygons) {
  std::vector<Triangle> surface;
  for (const std::uint32_t polygon : polygons) {
    for (const Triangle& triangle : navmesh.surface(polygon)) surface.push_back(triangle);
  }
  return surface;
}

}  // namespace sightline::inline coverage
