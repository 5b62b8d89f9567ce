// The places where a target could stand, as cells of a grid, sorted into storeys.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline cmd_map {

// A rectangle in the XZ plane. It starts empty.
struct MapRegion {
  std::int64_t min_x = INT64_MAX;
  std::int64_t min_z = INT64_MAX;
  std::int64_t max_x = INT64_MIN;
  std::int64_t max_z = INT64_MIN;

  void include(Point at, Micrometres radius = {}) {
    min_x = std::min(min_x, at.x - radius.count);
    min_z = std::min(min_z, at.z - radius.count);
    max_x = std::max(max_x, at.x + radius.count);
    max_z = std::max(max_z, at.z + radius.count);
  }
  bool is_empty() const { return min_x > max_x || min_z > max_z; }
  std::int64_t longer_side() const { return std::max(max_x - min_x, max_z - min_z); }
  MapRegion shared_with(const MapRegion& other) const {
    return {std::max(min_x, other.min_x), std::max(min_z, other.min_z),
            std::min(max_x, other.max_x), std::min(max_z, other.max_z)};
  }
};

struct MapSpot {
  std::int64_t column = 0;
  std::int64_t row = 0;
  std::size_t storey = 0;
  Point feet;  // In the middle of the cell.
};

// A range of heights within which no place lies above another.
struct MapStorey {
  Micrometres lowest;
  Micrometres highest;
};

struct Floorplan {
  enum class Ground : std::uint8_t { navmesh, baked, flat };

  Ground ground = Ground::flat;
  bool is_cropped = false;  // The level goes on, far beyond every observer's reach.
  Point corner;             // Of cell (0, 0). Columns run along X and rows along Z.
  Micrometres cell;
  std::int64_t columns = 0;
  std::int64_t rows = 0;
  std::vector<MapStorey> storeys;  // From the bottom.
  std::vector<MapSpot> spots;      // By storey, row and column.

  // The storey whose floor is nearest to the feet.
  std::size_t storey_of(Point feet) const;
};

struct FloorplanOptions {
  MapRegion watched;  // All that an observer could see.
  // Where actors start. Without a floor under them, the ground is flat, at the height of the first.
  std::vector<Point> standing;
  Micrometres headroom;
  std::optional<Micrometres> cell;
  std::int64_t cells_across = 0;  // At most, if no cell is given.
};

// Throws an InputError without a place if there is nowhere to stand, or there are too many cells.
Floorplan lay_out(const Scenario& scenario, const FloorplanOptions& options);

}  // namespace sightline::inline cmd_map
