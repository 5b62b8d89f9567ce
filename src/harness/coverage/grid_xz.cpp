#include "harness/coverage/grid_xz.hpp"

#include <algorithm>
#include <tuple>

#include "harness/level/floor_finder.hpp"

namespace sightline::inline coverage {

GridXZ GridXZ::covering(const RegionXZ& region, Micrometres cell) {
  const Point corner{divide_down(region.min_x, cell.count) * cell.count, 0,
                     divide_down(region.min_z, cell.count) * cell.count};
  return {corner, cell, std::max<std::int64_t>(1, divide_up(region.max_x - corner.x, cell.count)),
          std::max<std::int64_t>(1, divide_up(region.max_z - corner.z, cell.count))};
}

Micrometres round_cell(std::int64_t least) {
  for (std::int64_t power = 10'000;; power *= 10) {
    for (const std::int64_t tenths : {10, 20, 25, 50}) {
      if (power * tenths / 10 >= least) return {power * tenths / 10};
    }
  }
}

RegionXZ region_of(std::span<const Triangle> triangles) {
  RegionXZ region;
  for (const Triangle& triangle : triangles) {
    for (const Point corner : triangle) region.include(corner);
  }
  return region;
}

std::vector<Point> points_on(std::span<const Triangle> triangles, const GridXZ& grid) {
  std::vector<Point> points;
  for (const Triangle& triangle : triangles) {
    const RegionXZ region = region_of({&triangle, 1});
    const Point low{region.min_x, 0, region.min_z};
    const Point high{region.max_x, 0, region.max_z};
    const std::int64_t left = std::max<std::int64_t>(0, grid.column_of(low));
    const std::int64_t right = std::min(grid.columns - 1, grid.column_of(high));
    const std::int64_t bottom = std::min(grid.rows - 1, grid.row_of(high));
    for (std::int64_t row = std::max<std::int64_t>(0, grid.row_of(low)); row <= bottom; ++row) {
      for (std::int64_t column = left; column <= right; ++column) {
        const Point at = grid.middle(column, row);
        if (const auto height = height_on(triangle, at)) points.push_back({at.x, *height, at.z});
      }
    }
  }
  std::sort(points.begin(), points.end(),
            [](Point a, Point b) { return std::tie(a.z, a.x, a.y) < std::tie(b.z, b.x, b.y); });
  return points;
}

}  // namespace sightline::inline coverage
