#pragma once

#include <cstdint>
#include <vector>

#include "runtime/navigation/xz_geometry.hpp"

namespace sightline::inline navigation {

// A point located on the navmesh. In the XZ plane it lies in its polygon, or on that polygon's
// border.
struct NavLocation {
  std::uint32_t polygon = 0;
  Point at;
};

// Working memory for queries, one for each thread. It grows at first and then allocates nothing.
// It may serve any navmesh, and nothing that it holds changes an answer.
class NavScratch {
  friend class Navmesh;
  friend class PathSearch;
  friend class ObstacleSearch;
  template <class Search>
  friend class ViewSearch;

  // The directions from `right` anticlockwise to `left`, both included; less than a half turn.
  struct Wedge {
    PointXZ right;
    PointXZ left;
  };

  // What can be seen from a corner through an edge.
  struct View {
    Wedge wedge;
    std::int64_t walked = 0;
    std::uint32_t corner = 0;
    std::uint32_t edge = 0;  // As the polygon beyond has it. None: the corner is yet to be turned.
  };

  struct Queued {
    double least_length = 0;
    std::uint32_t view = 0;
  };

  struct Arrival {
    std::uint64_t stamp = 0;
    std::int64_t walked = 0;
    std::uint32_t from = 0;  // The corner before; none after the start.
  };

  // Where a segment of a path crosses a side of a surface triangle.
  struct Crossing {
    std::int64_t along = 0;
    std::int64_t height = 0;

    friend constexpr auto operator<=>(const Crossing&, const Crossing&) = default;
  };

  std::uint64_t stamp_ = 0;
  std::vector<std::uint64_t> polygon_stamps_;
  std::vector<std::uint32_t> flooded_;
  std::vector<Arrival> arrivals_;
  std::vector<View> views_;
  std::vector<Queued> queue_;
  std::vector<std::uint32_t> bends_;  // The corners of the last path that was measured, in order.
  std::vector<NavLocation> stops_;
  std::vector<Crossing> crossings_;
};

}  // namespace sightline::inline navigation
