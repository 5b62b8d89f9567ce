// A storey's walls, as an architect's plan shows them: cut at about waist height.
#pragma once

#include <vector>

#include "harness/commands/map/coverage_map.hpp"

namespace sightline::inline cmd_map {

struct WallLine {
  Point from;
  Point to;
  std::uint32_t object = 0;
};

// The cut follows the floor beside each wall, so a wall of a lower room never crosses a ramp above
// it. Walls with no place to stand nearby are left out.
std::vector<WallLine> find_walls(const CoverageMap& map, std::size_t storey);

}  // namespace sightline::inline cmd_map
