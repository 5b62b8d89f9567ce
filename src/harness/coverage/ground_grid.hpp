// The ground that actors can reach, as cells of a grid with their neighbours.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "harness/coverage/grid_xz.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline coverage {

using CellId = std::uint32_t;
inline constexpr CellId no_cell = UINT32_MAX;

// Columns, then rows, clockwise from +X. Step i + 4 undoes step i, and the odd ones are diagonal.
inline constexpr std::array<std::array<int, 2>, 8> cell_steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

struct GroundCell {
  std::int64_t column = 0;
  std::int64_t row = 0;
  Point feet;  // On the floor itself, which a navmesh floats above.
  // For each step, the cell to which one can walk in a straight line while all doors are open.
  std::array<CellId, 8> neighbours{no_cell, no_cell, no_cell, no_cell,
                                   no_cell, no_cell, no_cell, no_cell};
};

struct GroundGrid : GridXZ {
  enum class Source : std::uint8_t { navmesh, baked, flat };

  Source source = Source::flat;
  std::shared_ptr<const Navmesh> navmesh;  // The level's, or one baked here. Null if flat.
  bool is_cropped = false;                 // The level goes on, far beyond `GroundOptions::near`.
  std::vector<GroundCell> cells;           // By row, column and height.

  // All that lie above each other there, from the bottom.
  std::span<const GroundCell> cells_at(std::int64_t column, std::int64_t row) const;
  CellId id_of(const GroundCell& one) const { return static_cast<CellId>(&one - cells.data()); }
  // Among those up to two cells away and within 1 m in height. No wall of the navmesh lies between.
  CellId nearest(Point feet) const;
};

struct GroundOptions {
  // The ground is all that can be walked to from these; or all there is, if none is on it. There
  // must be one. If no
  // floor lies under them it is flat, at the height of the first.
  std::vector<Point> starts;
  // Flat ground covers this, and a far larger level is cropped to it.
  RegionXZ near;
  Micrometres headroom = Body{}.eye;  // On flat ground.
  // A bake is for this body, and fine enough for the doorways that it fits through.
  std::optional<Body> walker;
  std::optional<Micrometres> cell;
  std::int64_t cells_across = 200;  // At most, if no cell is given.
  // A cell whose middle is off the navmesh stands at the navmesh's edge, so that a doorway narrower
  // than a cell is not lost. Otherwise each cell stands in its middle, or is left out.
  bool keeps_edges = false;
  bool keeps_unreachable = false;
  std::optional<GridXZ> grid;  // Another ground's, for cells that match its own.
};

// Throws an InputError without a place if there is nowhere to stand, or there are too many cells.
GroundGrid find_ground(const Scenario& scenario, const GroundOptions& options);

// Widens the ground's grid to hold another's cells of the same size too, and numbers all by it.
void share_grid(GroundGrid& ground, std::vector<GroundCell>& others);

}  // namespace sightline::inline coverage
