#include "harness/commands/map/walls.hpp"

#include <cstdlib>
#include <set>

#include "runtime/geometry/triangle.hpp"

namespace sightline::inline cmd_map {
namespace {

constexpr std::int64_t no_cut = INT64_MIN;

// For each cell the height at which to cut, from the nearest floor. The heights come in steps, so
// that one cut serves a whole wall.
class CutHeights {
 public:
  CutHeights(const CoverageMap& map, std::size_t storey)
      : grid_(map.grid), heights_(grid_.columns * grid_.rows, no_cut) {
    constexpr std::int64_t step = 500'000;
    constexpr std::int64_t waist = 1'050'000;  // Off the round heights at which faces end.
    constexpr std::int64_t beside = 1'200'000;
    for (const MapSpot& spot : map.spots) {
      if (spot.storey != storey) continue;
      heights_[spot.cell->row * grid_.columns + spot.cell->column] =
          divide_nearest(spot.cell->feet.y, step) * step + waist;
    }
    for (std::int64_t spread = 0; spread < beside; spread += grid_.cell.count) spread_by_a_cell();
  }

  std::int64_t at(Point point) const {
    return in_cell(grid_.column_of(point), grid_.row_of(point));
  }

 private:
  std::int64_t in_cell(std::int64_t column, std::int64_t row) const {
    return grid_.has(column, row) ? heights_[row * grid_.columns + column] : no_cut;
  }

  void spread_by_a_cell() {
    std::vector<std::int64_t> wider = heights_;
    for (std::int64_t cell = 0; cell < std::ssize(wider); ++cell) {
      for (std::int64_t near = 0; near < 9 && heights_[cell] == no_cut; ++near) {
        wider[cell] = std::max(wider[cell], in_cell(cell % grid_.columns + near % 3 - 1,
                                                    cell / grid_.columns + near / 3 - 1));
      }
    }
    heights_ = std::move(wider);
  }

  const GridXZ& grid_;
  std::vector<std::int64_t> heights_;
};

Point part_way(Point from, Point to, std::int64_t part, std::int64_t parts) {
  const auto share = [&](std::int64_t change) {
    return static_cast<std::int64_t>(Int128{change} * part / parts);
  };
  return from + Point{share(to.x - from.x), share(to.y - from.y), share(to.z - from.z)};
}

// Calls visit(start, end, middle) for pieces of about a cell's length.
template <class Visit>
void visit_pieces(Point from, Point to, Micrometres cell, const Visit& visit) {
  constexpr std::int64_t most_pieces = 4000;
  const std::int64_t length = std::max(std::abs(to.x - from.x), std::abs(to.z - from.z));
  const std::int64_t pieces = std::min(most_pieces, length / cell.count + 1);
  for (std::int64_t piece = 0; piece < pieces; ++piece) {
    visit(part_way(from, to, piece, pieces), part_way(from, to, piece + 1, pieces),
          part_way(from, to, 2 * piece + 1, 2 * pieces));
  }
}

bool is_steep(const Triangle& triangle) {
  const auto normal = [&](Point axis) {
    const Int128 part = triple_product(axis, triangle[1] - triangle[0], triangle[2] - triangle[0]);
    return part * sign(part);
  };
  return normal({0, 1, 0}) < std::max(normal({1, 0, 0}), normal({0, 0, 1}));
}

// Two points, or none if the triangle does not reach that height.
std::vector<Point> cut_at(const Triangle& triangle, std::int64_t height) {
  std::vector<Point> ends;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Point from = triangle[corner];
    const Point to = triangle[(corner + 1) % 3];
    if ((from.y <= height) != (to.y <= height))
      ends.push_back(part_way(from, to, height - from.y, to.y - from.y));
  }
  return ends;
}

}  // namespace

std::vector<WallLine> find_walls(const CoverageMap& map, std::size_t storey) {
  const Level& level = map.survey.scenario.level;
  if (!level.collision) return {};
  const Mesh& mesh = level.collision->mesh();
  const CutHeights heights(map, storey);
  std::vector<WallLine> walls;
  for (const Face& face : mesh.faces) {
    const Triangle triangle = triangle_of(mesh, face);
    if (!is_steep(triangle)) continue;
    std::set<std::int64_t> cuts;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      visit_pieces(triangle[corner], triangle[(corner + 1) % 3], map.grid.cell,
                   [&](Point, Point, Point middle) { cuts.insert(heights.at(middle)); });
    }
    cuts.erase(no_cut);
    for (const std::int64_t height : cuts) {
      const std::vector<Point> ends = cut_at(triangle, height);
      if (ends.empty()) continue;
      bool goes_on = false;
      visit_pieces(ends[0], ends[1], map.grid.cell, [&](Point start, Point end, Point middle) {
        const bool is_wall = heights.at(middle) == height;
        if (is_wall && !goes_on) walls.push_back({start, end, face.object});
        if (is_wall) walls.back().to = end;
        goes_on = is_wall;
      });
    }
  }
  return walls;
}

}  // namespace sightline::inline cmd_map
