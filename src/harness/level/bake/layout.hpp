// What to bake, in exact integers: the settings in cells, and what each tile holds.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "harness/level/bake/bake_settings.hpp"
#include "runtime/geometry/mesh.hpp"
#include "runtime/navigation/box_tree.hpp"

namespace sightline::inline level {

// Recast's limit on the height of a tile, in cells.
inline constexpr int max_height_cells = 8191;

struct CellSettings {
  int agent_height = 0;
  int agent_radius = 0;
  int agent_max_climb = 0;
  int region_min_area = 0;
  int region_merge_area = 0;
  int edge_max_length = 0;
  int tile_size = 0;
  int border = 0;  // A tile is baked with this much of its neighbours.
};

struct BakeTriangle {
  std::array<Point, 3> corners;
  bool walkable = false;

  friend bool operator==(const BakeTriangle&, const BakeTriangle&) = default;
  // Not defaulted: before version 17, libc++ has no <=> for arrays.
  friend bool operator<(const BakeTriangle& a, const BakeTriangle& b) {
    return a.corners != b.corners ? a.corners < b.corners : !a.walkable && b.walkable;
  }
};

struct BakeTile {
  int column = 0;
  int row = 0;
  Point origin;    // Its least corner, without the border.
  int height = 0;  // In cells.
  std::vector<std::uint32_t> triangles;
  std::vector<std::uint32_t> solids;
};

// Sorted throughout, because Recast's result depends on the order of its input.
struct BakeLayout {
  BakeSettings settings;
  CellSettings cells;
  Point origin;
  std::vector<BakeTriangle> triangles;
  std::vector<NavBox> solids;   // Recast sees only surfaces, and would put floor inside these.
  std::vector<BakeTile> tiles;  // Only those with something to stand on.
};

// Throws an InputError, which names the setting to change, for what Recast cannot bake in minutes.
BakeLayout lay_out_bake(const Mesh& mesh, const BakeSettings& settings);

}  // namespace sightline::inline level
