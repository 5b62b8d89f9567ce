// Seeded points on a navmesh.
#pragma once

#include "runtime/core/random.hpp"
#include "runtime/navigation/navmesh.hpp"

namespace sightline {

inline std::uint32_t any_polygon(const Navmesh& navmesh, Random& random) {
  return static_cast<std::uint32_t>(random.between(0, navmesh.polygon_count() - 1));
}

inline Point any_point_on(const Navmesh& navmesh, Random& random) {
  const auto surface = navmesh.surface(any_polygon(navmesh, random));
  const auto& [a, b, c] = surface[random.next() % surface.size()];
  const Point on_side = part_way(a, b, random.between(1, 999), 1000);
  return part_way(on_side, c, random.between(1, 999), 1000);
}

// Where queries go wrong: on a vertex, in the middle of an edge, or just off the navmesh.
inline Point awkward_point_on(const Navmesh& navmesh, Random& random) {
  const auto edges = navmesh.edges(any_polygon(navmesh, random));
  const std::size_t edge = random.next() % edges.size();
  const Point vertex = edges[edge].start;
  switch (random.between(0, 3)) {
    case 0:
      return vertex;
    case 1:
      return part_way(vertex, edges[(edge + 1) % edges.size()].start, 1, 2);
    case 2:
      return vertex +
             Point{random.between(-500'000, 500'000), 0, random.between(-500'000, 500'000)};
    default:
      return any_point_on(navmesh, random);
  }
}

}  // namespace sightline
