// Square cells in the XZ plane, and the heights of triangles above their middles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "harness/coverage/region.hpp"
#include "runtime/geometry/triangle.hpp"

namespace sightline::inline coverage {

// Columns run along X and rows along Z. Borders lie on multiples of the cell's side.
struct GridXZ {
  Point corner;  // Of cell (0, 0).
  Micrometres cell;
  std::int64_t columns = 0;
  std::int64_t rows = 0;

  static GridXZ covering(const RegionXZ& region, Micrometres cell);

  // Either may lie outside the grid.
  std::int64_t column_of(Point at) const { return divide_down(at.x - corner.x, cell.count); }
  std::int64_t row_of(Point at) const { return divide_down(at.z - corner.z, cell.count); }
  bool has(std::int64_t column, std::int64_t row) const {
    return column >= 0 && column < columns && row >= 0 && row < rows;
  }
  // At height 0.
  Point middle(std::int64_t column, std::int64_t row) const {
    return corner +
           Point{column * cell.count + cell.count / 2, 0, row * cell.count + cell.count / 2};
  }
};

// The least of 1, 2, 2.5 and 5 times a power of ten that is so long, and at least 1 cm.
Micrometres round_cell(std::int64_t least);

RegionXZ region_of(std::span<const Triangle> triangles);

// The points of the triangles that lie above or below the middle of a cell, by row, column and
// height. A point on an edge comes once for each triangle.
std::vector<Point> points_on(std::span<const Triangle> triangles, const GridXZ& grid);

}  // namespace sightline::inline coverage
