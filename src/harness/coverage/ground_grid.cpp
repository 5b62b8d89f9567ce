#include "harness/coverage/ground_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "harness/coverage/floors.hpp"
#include "harness/coverage/ground_cells.hpp"
#include "harness/coverage/walker_bake.hpp"
#include "harness/level/bake/bake.hpp"
#include "loader/navmesh/mset.hpp"
#include "runtime/core/decimal.hpp"

namespace sightline::inline coverage {
namespace {

constexpr std::int64_t most_cells_across = 1000;

// Somebody stands on it, or all hover above it. A camera above a wall does not make that a floor.
bool has_floor(const Level& level, const std::vector<Point>& standing, PassableObjects doors) {
  const auto is_on = [&](Point feet) { return floor_near(level, feet, doors).has_value(); };
  const auto is_above = [&](Point feet) {
    return level.collision &&
           level.collision->blocked(feet, {feet.x, -max_coordinate.count, feet.z}, doors);
  };
  return std::any_of(standing.begin(), standing.end(), is_on) ||
         std::all_of(standing.begin(), standing.end(), is_above);
}

// On the whole of a much larger level, the part that matters would shrink to a few cells.
bool dwarfs(const RegionXZ& level, const RegionXZ& near) {
  return !near.is_empty() && level.longer_side() > 3 * near.longer_side() &&
         level.longer_side() > metres(150).count;
}

void bake_ground(const Mesh& whole, PassableObjects doors, const GroundOptions& options,
                 GroundGrid& ground) {
  const RegionXZ& near = options.near;
  RegionXZ region;
  for (const Point vertex : whole.vertices) region.include(vertex);
  ground.is_cropped = dwarfs(region, near);
  Mesh mesh = whole;
  std::erase_if(mesh.faces, [&](const Face& face) {
    const Triangle triangle = triangle_of(whole, face);
    return (!doors.empty() && doors[face.object] != 0) ||
           (ground.is_cropped && region_of({&triangle, 1}).shared_with(near).is_empty());
  });
  BakeSettings settings{.agent_radius = Body{}.radius};
  if (options.walker) {
    if (ground.is_cropped) crop_boxes(mesh, near);
    settings = bake_settings_for(*options.walker, mesh);
  }
  ground.navmesh =
      std::make_shared<Navmesh>(read_mset(bake_navmesh(mesh, settings), "the baked navmesh"));
}

GridXZ grid_for(const RegionXZ& region, const GroundOptions& options) {
  if (options.grid) return *options.grid;
  const GridXZ grid = GridXZ::covering(
      region, options.cell.value_or(round_cell(region.longer_side() / options.cells_across)));
  if (std::max(grid.columns, grid.rows) <= most_cells_across) return grid;
  throw InputError(fmt::format(
      "the ground would be {} cells across, and the limit is {}; choose a cell of {}m or more",
      std::max(grid.columns, grid.rows), most_cells_across,
      decimal_text(round_cell(region.longer_side() / (most_cells_across - 2)).count, 6)));
}

void cover_navmesh(const Scenario& scenario, const GroundOptions& options, GroundGrid& ground) {
  const std::vector<std::uint32_t> polygons = reachable_polygons(
      *ground.navmesh, options.keeps_unreachable ? std::vector<Point>{} : options.starts);
  RegionXZ region;
  for (const std::uint32_t polygon : polygons) {
    for (const NavEdge& edge : ground.navmesh->edges(polygon))
      region.include(edge.start, metres(1));
  }
  if (region.is_empty()) return;
  ground.is_cropped = ground.is_cropped || dwarfs(region, options.near);
  if (ground.is_cropped) region = region.shared_with(options.near);
  if (region.is_empty()) return;
  static_cast<GridXZ&>(ground) = grid_for(region, options);
  add_navmesh_cells(ground, scenario, polygons, options.keeps_edges);
}

}  // namespace

std::span<const GroundCell> GroundGrid::cells_at(std::int64_t column, std::int64_t row) const {
  const auto first = std::partition_point(cells.begin(), cells.end(), [&](const GroundCell& one) {
    return one.row < row || (one.row == row && one.column < column);
  });
  return {first, std::find_if(first, cells.end(), [&](const GroundCell& one) {
            return one.row != row || one.column != column;
          })};
}

CellId GroundGrid::nearest(Point feet) const {
  const std::optional<NavLocation> start = navmesh ? navmesh->locate(feet) : std::nullopt;
  NavScratch scratch;
  const auto is_in_reach = [&](Point at) {
    if (std::abs(at.y - feet.y) > metres(1).count) return false;
    if (!start) return true;
    const std::optional<NavLocation> end = navmesh->locate(at);
    return end && navmesh->line_is_clear(*start, *end, scratch);
  };
  const Point around = start ? start->at : feet;
  CellId best = no_cell;
  for (std::int64_t near = 0; near < 25; ++near) {
    for (const GroundCell& one :
         cells_at(column_of(around) + near % 5 - 2, row_of(around) + near / 5 - 2)) {
      const bool is_nearer = best == no_cell || squared_length(one.feet - feet) <
                                                    squared_length(cells[best].feet - feet);
      if (is_nearer && is_in_reach(one.feet)) best = id_of(one);
    }
  }
  return best;
}

GroundGrid find_ground(const Scenario& scenario, const GroundOptions& options) {
  const Level& level = scenario.level;
  const std::vector<std::uint8_t> doors = doors_as_passable(scenario);
  GroundGrid ground;
  if (level.navmesh) {
    ground.source = GroundGrid::Source::navmesh;
    ground.navmesh = level.navmesh;
  } else if (has_floor(level, options.starts, doors)) {
    ground.source = GroundGrid::Source::baked;
    bake_ground(level.collision->mesh(), doors, options, ground);
  }
  if (ground.navmesh) {
    cover_navmesh(scenario, options, ground);
    for (GroundCell& cell : ground.cells)
      cell.feet = floor_near(level, cell.feet, doors).value_or(cell.feet);
  } else {
    static_cast<GridXZ&>(ground) = grid_for(options.near, options);
    add_flat_cells(ground, level, doors, options);
  }
  if (ground.cells.empty()) throw InputError("no cell has a place to stand in its middle");
  return ground;
}

void share_grid(GroundGrid& ground, std::vector<GroundCell>& others) {
  RegionXZ region;
  region.include(ground.corner);
  region.include(ground.middle(ground.columns - 1, ground.rows - 1));
  for (const GroundCell& cell : others) region.include(cell.feet, {1});
  static_cast<GridXZ&>(ground) = grid_for(region, {.cell = ground.cell});
  for (std::vector<GroundCell>* cells : {&ground.cells, &others}) {
    for (GroundCell& cell : *cells) {
      cell.column = ground.column_of(cell.feet);
      cell.row = ground.row_of(cell.feet);
    }
  }
}

}  // namespace sightline::inline coverage
