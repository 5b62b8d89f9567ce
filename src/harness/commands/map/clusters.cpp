#include "harness/commands/map/clusters.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "harness/level/extent.hpp"

namespace sightline::inline cmd_map {

std::vector<CellCluster> find_clusters(const Scenario& scenario,
                                       const std::vector<GroundCell>& cells) {
  // Few verdicts have the slack for a wider one.
  constexpr std::int64_t side = million;
  std::map<Point, std::vector<std::size_t>> cubes;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const Point at = cells[cell].feet;
    cubes[{divide_down(at.x, side), divide_nearest(at.y, side), divide_down(at.z, side)}].push_back(
        cell);
  }
  std::vector<CellCluster> clusters;
  for (auto& cube : cubes) {
    std::vector<std::size_t>& members = cube.second;
    Extent extent;
    for (const std::size_t cell : members) extent.add(cells[cell].feet);
    const Point half{extent.size().x / 2, extent.size().y / 2, extent.size().z / 2};
    const Point middle = extent.min + half;
    const auto parts_them = [&](const PlacedVolume& placed) {
      const Volume& light = placed.volume;
      return light.kind == VolumeKind::light && std::ranges::any_of(members, [&](std::size_t cell) {
               return light.contains(cells[cell].feet) != light.contains(middle);
             });
    };
    if (members.size() > 2 && std::ranges::none_of(scenario.volumes, parts_them)) {
      constexpr std::int64_t rounding = 1000;
      clusters.push_back(
          {middle, {square_root(squared_length(half)) + rounding}, std::move(members)});
    } else {
      for (const std::size_t cell : members) clusters.push_back({cells[cell].feet, {}, {cell}});
    }
  }
  return clusters;
}

}  // namespace sightline::inline cmd_map
