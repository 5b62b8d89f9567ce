#include "harness/level/bake/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "runtime/core/decimal.hpp"
#include "runtime/core/error.hpp"
#include "runtime/core/trigonometry.hpp"
#include "runtime/navigation/xz_geometry.hpp"

namespace sightline::inline level {
namespace {

// Of all tiles with their borders: a square of 3 km at the default settings.
constexpr std::int64_t max_cells = std::int64_t{1} << 27;
// Cells that all triangles and solids cover together.
constexpr std::int64_t max_covered_cells = std::int64_t{1} << 31;
constexpr std::int64_t max_height_samples = std::int64_t{1} << 22;
constexpr std::int64_t max_tiles = std::int64_t{1} << 16;
constexpr std::int64_t max_tile_size = 1024;

std::string metres_text(std::int64_t micrometres) {
  return decimal_text(micrometres, 6) + " m";
}

int checked_cells(std::int64_t count, std::int64_t least, std::int64_t most, const char* setting,
                  const char* unit) {
  if (count < least || count > most) {
    throw InputError(
        fmt::format("{} comes to {} times {}, but must be {} to {} times; change either", setting,
                    count, unit, least, most));
  }
  return static_cast<int>(count);
}

CellSettings in_cells(const BakeSettings& settings) {
  const std::int64_t size = settings.cell_size.count;
  const std::int64_t height = settings.cell_height.count;
  if (size < 10'000) throw InputError("cell_size must be at least 0.01 m");
  if (height < 1'000) throw InputError("cell_height must be at least 0.001 m");
  CellSettings cells;
  // Recast keeps headroom, and twice the distance to a wall, in a byte each.
  cells.agent_height = checked_cells(divide_up(settings.agent_height.count, height), 3, 255,
                                     "agent_height", "cell_height");
  cells.agent_max_climb = checked_cells(divide_down(settings.agent_max_climb.count, height), 0, 255,
                                        "agent_max_climb", "cell_height");
  cells.agent_radius = checked_cells(divide_up(settings.agent_radius.count, size), 0, 127,
                                     "agent_radius", "cell_size");
  cells.tile_size = checked_cells(divide_nearest(settings.tile_size.count, size), 8, max_tile_size,
                                  "tile_size", "cell_size");
  cells.border = cells.agent_radius + 3;

  // Beyond the size of a tile these make no difference.
  const auto area = [&](Micrometres side) {
    const std::int64_t length = std::min(side.count, 4 * max_tile_size * size);
    return static_cast<int>(Int128{length} * length / (Int128{size} * size));
  };
  cells.region_min_area = area(settings.region_min_size);
  cells.region_merge_area = area(settings.region_merge_size);
  if (settings.edge_max_length.count != 0) {
    cells.edge_max_length =
        checked_cells(std::min(settings.edge_max_length.count / size, 2 * max_tile_size), 1,
                      2 * max_tile_size, "edge_max_length", "cell_size");
  }
  if (settings.detail_sample_distance.count != 0 && settings.detail_sample_distance.count < size) {
    throw InputError("detail_sample_distance must be 0 or at least cell_size; change either");
  }
  return cells;
}

// The slope is measured to the nearest 0.001 degree and the limit is inclusive.
bool is_walkable(const std::array<Point, 3>& corners, double max_tangent) {
  const Point u = corners[1] - corners[0];
  const Point v = corners[2] - corners[0];
  const auto x = static_cast<double>(Int128{u.y} * v.z - Int128{u.z} * v.y);
  const auto y = static_cast<double>(xz_cross(in_xz(u), in_xz(v)));
  const auto z = static_cast<double>(Int128{u.x} * v.y - Int128{u.y} * v.x);
  return y > 0 && std::sqrt(x * x + z * z) < y * max_tangent;
}

std::vector<BakeTriangle> sorted_triangles(const Mesh& mesh, Nanodegrees max_slope) {
  const Rotation beyond = rotation(max_slope + Nanodegrees{million / 2});
  const double max_tangent = static_cast<double>(beyond.sine) /
                             static_cast<double>(std::max<std::int64_t>(beyond.cosine, 1));
  std::vector<BakeTriangle> triangles;
  triangles.reserve(mesh.faces.size());
  for (const Face& face : mesh.faces) {
    std::array<Point, 3> corners;
    for (std::size_t i = 0; i < 3; ++i) corners[i] = mesh.vertices[face.corners[i]];
    if (mesh.objects[face.object].two_sided && xz_area(corners[0], corners[1], corners[2]) < 0) {
      std::swap(corners[1], corners[2]);
    }
    std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end()), corners.end());
    triangles.push_back({corners, is_walkable(corners, max_tangent)});
  }
  std::sort(triangles.begin(), triangles.end());
  triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
  return triangles;
}

NavBox bounds_of(const std::array<Point, 3>& corners) {
  NavBox box{corners[0], corners[0]};
  box.include(corners[1]);
  box.include(corners[2]);
  return box;
}

// The objects that are upright boxes facing outwards: twelve triangles that fill their bounds.
std::vector<NavBox> sorted_solids(const Mesh& mesh) {
  struct Shape {
    NavBox box;
    std::size_t faces = 0;
    Int128 six_volumes = 0;
  };
  std::map<std::uint32_t, Shape> shapes;
  for (const Face& face : mesh.faces) {
    Shape& shape = shapes[face.object];
    const Point a = mesh.vertices[face.corners[0]];
    const Point b = mesh.vertices[face.corners[1]];
    const Point c = mesh.vertices[face.corners[2]];
    if (shape.faces++ == 0) shape.box = {a, a};
    if (shape.faces > 12) continue;
    for (const Point corner : {a, b, c}) shape.box.include(corner);
    shape.six_volumes += xz_area(a, b, c) * (a.y + b.y + c.y);
  }
  std::vector<NavBox> solids;
  for (const auto& [object, shape] : shapes) {
    const Point size = shape.box.max - shape.box.min;
    const Int128 volume = Int128{size.x} * size.y * size.z;
    if (shape.faces == 12 && volume > 0 && shape.six_volumes == volume * 6) {
      solids.push_back(shape.box);
    }
  }
  std::sort(solids.begin(), solids.end(), [](const NavBox& a, const NavBox& b) {
    return std::pair(a.min, a.max) < std::pair(b.min, b.max);
  });
  return solids;
}

[[noreturn]] void refuse_size(const BakeLayout& layout) {
  throw InputError(fmt::format(
      "the level is too large to bake with a cell_size of {} and a tile_size of {}; raise them",
      metres_text(layout.settings.cell_size.count), metres_text(layout.settings.tile_size.count)));
}

// Sorts triangles and solids into tiles. Only tiles that something walkable touches exist.
class Tiler {
 public:
  explicit Tiler(BakeLayout& layout)
      : layout_(layout),
        cell_(layout.settings.cell_size.count),
        width_(cell_ * layout.cells.tile_size) {}

  void fill() {
    const std::int64_t side = layout_.cells.tile_size + 2 * layout_.cells.border;
    const std::int64_t most = std::min(max_tiles, max_cells / (side * side));
    for (const BakeTriangle& triangle : layout_.triangles) {
      if (!triangle.walkable) continue;
      const NavBox box = bounds_of(triangle.corners);
      const Key first = key_at(box.min.x, box.min.z);
      const Key last = key_at(box.max.x - 1, box.max.z - 1);
      for (std::int64_t row = first.first; row <= last.first; ++row) {
        for (std::int64_t column = first.second; column <= last.second; ++column) {
          charge(1);
          if (touches(triangle, {row, column})) tiles_.try_emplace({row, column});
          if (std::ssize(tiles_) > most) refuse_size(layout_);
        }
      }
    }
    for (std::uint32_t i = 0; i < layout_.triangles.size(); ++i) {
      add(bounds_of(layout_.triangles[i].corners), &BakeTile::triangles, i);
    }
    for (std::uint32_t i = 0; i < layout_.solids.size(); ++i) {
      add(layout_.solids[i], &BakeTile::solids, i);
    }
    for (auto& [key, tile] : tiles_) {
      place(key, tile);
      layout_.tiles.push_back(std::move(tile));
    }
  }

 private:
  using Key = std::pair<std::int64_t, std::int64_t>;  // The row and the column.

  Key key_at(std::int64_t x, std::int64_t z) const {
    return {divide_down(z - layout_.origin.z, width_), divide_down(x - layout_.origin.x, width_)};
  }

  Point origin_of(Key key) const {
    return layout_.origin + Point{key.second * width_, 0, key.first * width_};
  }

  // For a triangle that faces up and whose bounds meet the tile.
  bool touches(const BakeTriangle& triangle, Key key) const {
    for (std::size_t i = 0; i < 3; ++i) {
      const Point a = triangle.corners[i];
      const Point b = triangle.corners[(i + 1) % 3];
      const Point innermost =
          origin_of(key) + Point{b.z > a.z ? width_ : 0, 0, b.x < a.x ? width_ : 0};
      if (xz_area(a, b, innermost) < 0) return false;
    }
    return true;
  }

  void charge(std::int64_t cells) {
    covered_ += cells;
    if (covered_ > max_covered_cells) refuse_size(layout_);
  }

  void add(const NavBox& box, std::vector<std::uint32_t> BakeTile::* list, std::uint32_t index) {
    const std::int64_t margin = cell_ * layout_.cells.border;
    const Key first = key_at(box.min.x - margin, box.min.z - margin);
    const Key last = key_at(box.max.x + margin, box.max.z + margin);
    const auto cells = [&](std::int64_t span) { return std::min(span, width_) / cell_ + 1; };
    for (auto tile = tiles_.lower_bound(first); tile != tiles_.end() && tile->first <= last;) {
      const auto [row, column] = tile->first;
      if (column < first.second || column > last.second) {
        tile = tiles_.lower_bound({column < first.second ? row : row + 1, first.second});
        continue;
      }
      charge(cells(box.max.x - box.min.x) * cells(box.max.z - box.min.z));
      (tile->second.*list).push_back(index);
      ++tile;
    }
  }

  // Each tile has its own range of heights, on the grid that all share.
  void place(Key key, BakeTile& tile) const {
    NavBox box = bounds_of(layout_.triangles[tile.triangles.front()].corners);
    for (const std::uint32_t index : tile.triangles) {
      for (const Point corner : layout_.triangles[index].corners) box.include(corner);
    }
    const std::int64_t step = layout_.settings.cell_height.count;
    tile.row = static_cast<int>(key.first);
    tile.column = static_cast<int>(key.second);
    tile.origin = origin_of(key);
    tile.origin.y += (box.min.y - layout_.origin.y) / step * step;
    // Even a floor with no height takes a cell.
    const std::int64_t height = (box.max.y - tile.origin.y) / step + 2;
    if (height > max_height_cells) {
      throw InputError(fmt::format(
          "near [{}, {}] the level is {} high, which is more than {} cells; raise cell_height",
          decimal_text(tile.origin.x, 6), decimal_text(tile.origin.z, 6),
          metres_text(box.max.y - box.min.y), max_height_cells - 2));
    }
    tile.height = static_cast<int>(height);
  }

  BakeLayout& layout_;
  std::int64_t cell_;
  std::int64_t width_;
  std::int64_t covered_ = 0;
  std::map<Key, BakeTile> tiles_;
};

}  // namespace

BakeLayout lay_out_bake(const Mesh& mesh, const BakeSettings& settings) {
  BakeLayout layout{settings, in_cells(settings)};
  layout.triangles = sorted_triangles(mesh, settings.agent_max_slope);
  if (layout.triangles.empty()) {
    throw InputError("a navmesh needs a floor, but the level has no mesh and no lasting box");
  }
  layout.solids = sorted_solids(mesh);

  NavBox bounds = bounds_of(layout.triangles.front().corners);
  for (const BakeTriangle& triangle : layout.triangles) {
    for (const Point corner : triangle.corners) bounds.include(corner);
  }
  layout.origin = bounds.min;
  // A tile stores floats. Corners a cell apart must stay well clear of being taken for one.
  const std::int64_t farthest =
      std::max({-bounds.min.x, -bounds.min.z, bounds.max.x, bounds.max.z});
  if (const std::int64_t least = farthest >> 21; settings.cell_size.count < least) {
    throw InputError(fmt::format("{} from the origin, cell_size must be at least {}",
                                 metres_text(farthest), metres_text(least)));
  }
  Tiler(layout).fill();
  if (const std::int64_t spacing = settings.detail_sample_distance.count; spacing != 0) {
    const std::int64_t across = settings.cell_size.count * layout.cells.tile_size / spacing;
    if (across * across * std::ssize(layout.tiles) > max_height_samples) {
      throw InputError("the level is too large for its detail_sample_distance; raise that");
    }
  }
  return layout;
}

}  // namespace sightline::inline level
