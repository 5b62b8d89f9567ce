// The two ways to fill a ground's grid with cells and to link them.
#pragma once

#include <cstdint>
#include <span>

#include "harness/coverage/ground_grid.hpp"

namespace sightline::inline coverage {

// On these polygons of the ground's navmesh, and at its heights.
void add_navmesh_cells(GroundGrid& ground, const Scenario& scenario,
                       std::span<const std::uint32_t> polygons, bool keeps_edges);

void add_flat_cells(GroundGrid& ground, const Level& level, PassableObjects doors,
                    const GroundOptions& options);

// `is_walk(from, to)` is asked once about each two cells that are a step apart.
template <class IsWalk>
void link_cells(GroundGrid& ground, const IsWalk& is_walk) {
  constexpr std::size_t half = cell_steps.size() / 2;
  for (CellId id = 0; id < ground.cells.size(); ++id) {
    GroundCell& cell = ground.cells[id];
    for (std::size_t step = 0; step < half; ++step) {
      for (const GroundCell& other :
           ground.cells_at(cell.column + cell_steps[step][0], cell.row + cell_steps[step][1])) {
        const CellId other_id = ground.id_of(other);
        if (other.neighbours[step + half] != no_cell || !is_walk(id, other_id)) continue;
        cell.neighbours[step] = other_id;
        ground.cells[other_id].neighbours[step + half] = id;
        break;
      }
    }
  }
}

}  // namespace sightline::inline coverage
