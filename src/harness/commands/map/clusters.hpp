// Cells that lie so close together that most verdicts about one hold for all.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/coverage/ground_grid.hpp"

namespace sightline::inline cmd_map {

// Its middle and its cells are in the same light volumes.
struct CellCluster {
  Point middle;
  Micrometres radius;  // 0 for a single cell.
  std::vector<std::size_t> cells;
};

// Each cell is in one.
std::vector<CellCluster> find_clusters(const Scenario& scenario,
                                       const std::vector<GroundCell>& cells);

}  // namespace sightline::inline cmd_map
