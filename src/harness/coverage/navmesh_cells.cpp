#include <algorithm>
#include <tuple>
#include <vector>

#include "harness/coverage/floors.hpp"
#include "harness/coverage/ground_cells.hpp"
#include "harness/level/level_reader.hpp"
#include "harness/scenario/door_settings.hpp"

namespace sightline::inline coverage {
namespace {

// Points just inside the walls, a few for each cell that a wall crosses.
void add_points_along_walls(const GroundGrid& ground, std::uint32_t polygon,
                            std::vector<Point>& points) {
  constexpr std::int64_t inset = 10'000;
  constexpr std::int64_t most_pieces = 8000;
  const std::span<const NavEdge> edges = ground.navmesh->edges(polygon);
  for (std::size_t index = 0; index < edges.size(); ++index) {
    if (edges[index].neighbour != no_index) continue;
    const Point from = edges[index].start;
    const Point way = edges[(index + 1) % edges.size()].start - from;
    const std::int64_t length = square_root(squared_length({way.x, 0, way.z})) + 1;
    const Point inwards{way.z * inset / length, 0, -way.x * inset / length};
    const std::int64_t pieces = std::min(most_pieces, 4 * length / ground.cell.count + 1);
    for (std::int64_t part = 1; part < 2 * pieces; part += 2) {
      const Point along{way.x * part / (2 * pieces), way.y * part / (2 * pieces),
                        way.z * part / (2 * pieces)};
      const auto floor = ground.navmesh->floor_at(from + along + inwards, metres(1));
      if (floor && floor->polygon == polygon) points.push_back(floor->at);
    }
  }
}

// Of the points that share a cell and a floor, the nearest to the cell's middle stays.
std::vector<GroundCell> one_for_each_floor(const GridXZ& grid, const std::vector<Point>& points) {
  std::vector<GroundCell> all;
  for (const Point at : points) {
    const GroundCell cell{grid.column_of(at), grid.row_of(at), at};
    if (grid.has(cell.column, cell.row) && in_bounds(at)) all.push_back(cell);
  }
  std::sort(all.begin(), all.end(), [](const GroundCell& a, const GroundCell& b) {
    return std::tie(a.row, a.column, a.feet.y, a.feet) <
           std::tie(b.row, b.column, b.feet.y, b.feet);
  });
  const auto off_middle = [&](const GroundCell& cell) {
    return squared_length(Point{cell.feet.x, 0, cell.feet.z} - grid.middle(cell.column, cell.row));
  };
  std::vector<GroundCell> kept;
  for (const GroundCell& cell : all) {
    if (kept.empty() || kept.back().row != cell.row || kept.back().column != cell.column ||
        cell.feet.y - kept.back().feet.y >= metres(1).count) {
      kept.push_back(cell);
    } else if (off_middle(cell) < off_middle(kept.back())) {
      kept.back() = cell;
    }
  }
  return kept;
}

// A stored navmesh may know nothing of a scenario's boxes, which are its mesh's last objects.
void drop_cells_in_boxes(const Scenario& scenario, std::vector<GroundCell>& cells) {
  if (!scenario.recipe || scenario.recipe->boxes.empty() || !scenario.level.collision) return;
  const Collision& collision = *scenario.level.collision;
  const std::size_t objects = collision.mesh().objects.size();
  std::vector<std::uint8_t> passable(objects);
  for (const Door& door : scenario.doors) passable[door.object] = never_opens(door) ? 0 : 1;
  std::fill_n(passable.begin(), objects - scenario.recipe->boxes.size(), 1);
  std::erase_if(cells, [&](const GroundCell& cell) {
    const Point knee = raised(cell.feet, {300'000});
    const auto top = collision.first_hit(knee, {knee.x, max_coordinate.count, knee.z}, passable);
    return top && collision.bounds(top->object).min.y < knee.y;
  });
}

}  // namespace

void add_navmesh_cells(GroundGrid& ground, const Scenario& scenario,
                       std::span<const std::uint32_t> polygons, bool keeps_edges) {
  const Navmesh& navmesh = *ground.navmesh;
  std::vector<Point> points = points_on(surface_of(navmesh, polygons), ground);
  if (keeps_edges) {
    for (const std::uint32_t polygon : polygons) add_points_along_walls(ground, polygon, points);
  }
  ground.cells = one_for_each_floor(ground, points);
  drop_cells_in_boxes(scenario, ground.cells);

  std::vector<std::optional<NavLocation>> locations;
  locations.reserve(ground.cells.size());
  for (const GroundCell& cell : ground.cells) locations.push_back(navmesh.locate(cell.feet));
  NavScratch scratch;
  link_cells(ground, [&](CellId from, CellId to) {
    return locations[from] && locations[to] &&
           navmesh.line_is_clear(*locations[from], *locations[to], scratch);
  });
}

}  // namespace sightline::inline coverage
