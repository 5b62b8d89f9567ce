#include "harness/commands/map/floorplan.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <tuple>

#include "harness/level/bake/bake.hpp"
#include "loader/navmesh/mset.hpp"
#include "runtime/core/decimal.hpp"
#include "runtime/geometry/triangle.hpp"

namespace sightline::inline cmd_map {
namespace {

constexpr std::int64_t most_cells_across = 1000;
// A navmesh floats above the floor, or cuts through a stair, by no more than this.
constexpr Micrometres floor_tolerance{700'000};
constexpr Micrometres least_storey_height = metres(1);

// What stands for good: a door is no floor, and the place behind it can be reached.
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

MapRegion region_of(const Triangle& triangle) {
  MapRegion region;
  for (const Point corner : triangle) region.include(corner);
  return region;
}

// On the whole of a much larger level, what the observers see would shrink to a few cells.
bool dwarfs(const MapRegion& level, const MapRegion& watched) {
  return level.longer_side() > 3 * watched.longer_side() && level.longer_side() > metres(150).count;
}

Navmesh bake_for_map(const Mesh& whole, PassableObjects doors,
                     const std::optional<MapRegion>& crop) {
  Mesh mesh = whole;
  std::erase_if(mesh.faces, [&](const Face& face) {
    return (!doors.empty() && doors[face.object] != 0) ||
           (crop && region_of(triangle_of(whole, face)).shared_with(*crop).is_empty());
  });
  return read_mset(bake_navmesh(mesh, {.agent_radius = Body{}.radius}), "the baked navmesh");
}

Micrometres round_cell(std::int64_t least) {
  for (std::int64_t power = 10'000;; power *= 10) {
    for (const std::int64_t tenths : {10, 20, 25, 50}) {
      if (power * tenths / 10 >= least) return {power * tenths / 10};
    }
  }
}

void set_grid(Floorplan& plan, const MapRegion& region, const FloorplanOptions& options) {
  plan.cell = options.cell.value_or(round_cell(region.longer_side() / options.cells_across));
  const std::int64_t cell = plan.cell.count;
  plan.corner = {divide_down(region.min_x, cell) * cell, 0, divide_down(region.min_z, cell) * cell};
  plan.columns = std::max<std::int64_t>(1, divide_up(region.max_x - plan.corner.x, cell));
  plan.rows = std::max<std::int64_t>(1, divide_up(region.max_z - plan.corner.z, cell));
  if (std::max(plan.columns, plan.rows) <= most_cells_across) return;
  throw InputError(fmt::format(
      "the map would be {} cells across, and the limit is {}; choose a cell of {}m or more",
      std::max(plan.columns, plan.rows), most_cells_across,
      decimal_text(round_cell(region.longer_side() / (most_cells_across - 2)).count, 6)));
}

MapSpot spot_at(const Floorplan& plan, std::int64_t column, std::int64_t row) {
  const std::int64_t cell = plan.cell.count;
  return {column, row, 0, plan.corner + Point{column * cell + cell / 2, 0, row * cell + cell / 2}};
}

// Nothing if the point lies outside the triangle in the XZ plane.
std::optional<std::int64_t> height_on(const Triangle& triangle, Point at) {
  std::array<Int128, 3> weights{};
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Point from = triangle[(corner + 1) % 3] - at;
    const Point to = triangle[(corner + 2) % 3] - at;
    weights[corner] = Int128{from.x} * to.z - Int128{from.z} * to.x;
  }
  const int side = sign(weights[0] + weights[1] + weights[2]);
  Int128 sum = 0;
  Int128 whole = 0;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    if (side == 0 || sign(weights[corner]) == -side) return std::nullopt;
    sum = sum + weights[corner] * side * triangle[corner].y;
    whole = whole + weights[corner] * side;
  }
  return static_cast<std::int64_t>(divide_nearest(sum, whole));
}

void add_spots_on(const Triangle& triangle, Floorplan& plan) {
  const MapRegion region = region_of(triangle);
  const auto cells = [&](std::int64_t low, std::int64_t high, std::int64_t count) {
    return std::pair(std::max<std::int64_t>(0, divide_down(low, plan.cell.count)),
                     std::min(count - 1, divide_down(high, plan.cell.count)));
  };
  const auto [left, right] =
      cells(region.min_x - plan.corner.x, region.max_x - plan.corner.x, plan.columns);
  const auto [top, bottom] =
      cells(region.min_z - plan.corner.z, region.max_z - plan.corner.z, plan.rows);
  for (std::int64_t row = top; row <= bottom; ++row) {
    for (std::int64_t column = left; column <= right; ++column) {
      MapSpot spot = spot_at(plan, column, row);
      const std::optional<std::int64_t> height = height_on(triangle, spot.feet);
      if (!height) continue;
      spot.feet.y = *height;
      plan.spots.push_back(spot);
    }
  }
}

void cover_navmesh(const Navmesh& navmesh, const FloorplanOptions& options, Floorplan& plan) {
  std::vector<Triangle> surface;
  MapRegion region;
  for (std::uint32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
    for (const Triangle& triangle : navmesh.surface(polygon)) {
      surface.push_back(triangle);
      for (const Point corner : triangle) region.include(corner, metres(1));
    }
  }
  if (region.is_empty()) return;
  plan.is_cropped = plan.is_cropped || dwarfs(region, options.watched);
  if (plan.is_cropped) region = region.shared_with(options.watched);
  if (region.is_empty()) return;
  set_grid(plan, region, options);
  for (const Triangle& triangle : surface) add_spots_on(triangle, plan);
}

// Whether a box stands there: seen from a body's height, its top is in the way of the ground or of
// the sky, with no underside between.
bool is_taken(const Collision& collision, Point feet, Micrometres headroom, PassableObjects doors) {
  const Point knee = raised(feet, {300'000});
  const auto above = collision.first_hit(knee, {feet.x, max_coordinate.count, feet.z}, doors);
  if (!above) return false;
  if (above->at.y < raised(feet, headroom).y) return true;
  // From inside a box the first face is its top, which has no other face of the box beyond it.
  const auto beyond =
      collision.first_hit(raised(above->at, {1}), {feet.x, max_coordinate.count, feet.z}, doors);
  return !beyond || beyond->object != above->object;
}

void cover_flat_ground(const Level& level, PassableObjects doors, const FloorplanOptions& options,
                       Floorplan& plan) {
  set_grid(plan, options.watched, options);
  for (std::int64_t row = 0; row < plan.rows; ++row) {
    for (std::int64_t column = 0; column < plan.columns; ++column) {
      MapSpot spot = spot_at(plan, column, row);
      spot.feet.y = options.standing[0].y;
      if (level.collision && is_taken(*level.collision, spot.feet, options.headroom, doors))
        continue;
      plan.spots.push_back(spot);
    }
  }
}

bool share_a_cell(const MapSpot& a, const MapSpot& b) {
  return a.column == b.column && a.row == b.row;
}

// The fewest heights at which to cut so that every two spots of one cell are parted.
std::vector<std::int64_t> storey_cuts(const std::vector<MapSpot>& by_cell) {
  std::vector<std::pair<std::int64_t, std::int64_t>> gaps;  // Ceiling, then floor.
  for (std::size_t index = 1; index < by_cell.size(); ++index) {
    if (!share_a_cell(by_cell[index - 1], by_cell[index])) continue;
    gaps.emplace_back(by_cell[index].feet.y, by_cell[index - 1].feet.y);
  }
  std::sort(gaps.begin(), gaps.end());
  std::vector<std::int64_t> cuts;
  for (std::size_t first = 0, next = 0; first < gaps.size(); first = next) {
    const std::int64_t ceiling = gaps[first].first;
    std::int64_t floor = gaps[first].second;
    for (; next < gaps.size() && (gaps[next].second < ceiling); ++next) {
      floor = std::max(floor, gaps[next].second);
    }
    // Midway, so that neither floor is split by its own unevenness.
    cuts.push_back(floor + (ceiling - floor + 1) / 2);
    const auto is_parted = [&](const auto& gap) { return gap.second < cuts.back(); };
    gaps.erase(
        std::remove_if(gaps.begin() + static_cast<std::ptrdiff_t>(next), gaps.end(), is_parted),
        gaps.end());
  }
  std::sort(cuts.begin(), cuts.end());
  return cuts;
}

void sort_into_storeys(Floorplan& plan) {
  std::vector<MapSpot>& spots = plan.spots;
  std::sort(spots.begin(), spots.end(), [](const MapSpot& a, const MapSpot& b) {
    return std::tie(a.row, a.column, a.feet.y) < std::tie(b.row, b.column, b.feet.y);
  });
  // A cell's middle may lie on the edge between two triangles.
  spots.erase(std::unique(spots.begin(), spots.end(),
                          [](const MapSpot& a, const MapSpot& b) {
                            return share_a_cell(a, b) &&
                                   b.feet.y - a.feet.y < least_storey_height.count;
                          }),
              spots.end());
  const std::vector<std::int64_t> cuts = storey_cuts(spots);
  std::vector<std::vector<MapSpot>> layers(cuts.size() + 1);
  for (const MapSpot& spot : spots) {
    layers[std::upper_bound(cuts.begin(), cuts.end(), spot.feet.y) - cuts.begin()].push_back(spot);
  }
  spots.clear();
  for (std::vector<MapSpot>& layer : layers) {
    if (layer.empty()) continue;
    MapStorey storey{max_coordinate, -max_coordinate};
    for (MapSpot& spot : layer) {
      spot.storey = plan.storeys.size();
      spots.push_back(spot);
      storey = {std::min(storey.lowest, {spot.feet.y}), std::max(storey.highest, {spot.feet.y})};
    }
    plan.storeys.push_back(storey);
  }
}

}  // namespace

std::size_t Floorplan::storey_of(Point feet) const {
  const auto gap = [&](const MapStorey& storey) {
    return std::max({storey.lowest.count - feet.y, feet.y - storey.highest.count, std::int64_t{0}});
  };
  const auto nearest =
      std::min_element(storeys.begin(), storeys.end(),
                       [&](const MapStorey& a, const MapStorey& b) { return gap(a) < gap(b); });
  return static_cast<std::size_t>(nearest - storeys.begin());
}

Floorplan lay_out(const Scenario& scenario, const FloorplanOptions& options) {
  const Level& level = scenario.level;
  const std::vector<std::uint8_t> doors = doors_as_passable(scenario);
  Floorplan plan;
  if (level.navmesh) {
    plan.ground = Floorplan::Ground::navmesh;
    cover_navmesh(*level.navmesh, options, plan);
  } else if (has_floor(level, options.standing, doors)) {
    plan.ground = Floorplan::Ground::baked;
    const Mesh& mesh = level.collision->mesh();
    MapRegion whole;
    for (const Point vertex : mesh.vertices) whole.include(vertex);
    plan.is_cropped = dwarfs(whole, options.watched);
    const auto crop = plan.is_cropped ? std::optional(options.watched) : std::nullopt;
    cover_navmesh(bake_for_map(mesh, doors, crop), options, plan);
  } else {
    cover_flat_ground(level, doors, options, plan);
  }
  std::erase_if(plan.spots, [](const MapSpot& spot) { return !in_bounds(spot.feet); });
  if (plan.spots.empty()) throw InputError("no cell of the map has a place to stand in its middle");
  if (plan.ground != Floorplan::Ground::flat) {
    for (MapSpot& spot : plan.spots)
      spot.feet = floor_near(level, spot.feet, doors).value_or(spot.feet);
  }
  sort_into_storeys(plan);
  return plan;
}

}  // namespace sightline::inline cmd_map
