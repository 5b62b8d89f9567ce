// Exact queries over a navmesh's polygons.
#pragma once

#include <cstdint>
#include <optional>

#include "core/point.hpp"

namespace sightline {

// A point located on the navmesh.
struct NavLocation {
  std::uint32_t polygon = 0;
  Point at;
};

// Working memory for queries, one for each thread. It grows at first and then allocates nothing.
class NavScratch {};

// Immutable once built, so threads and simulations may share one.
class Navmesh {
 public:
  // Nothing if no polygon lies within 1 m.
  std::optional<NavLocation> locate(Point feet) const;

  // Whether the line stays on linked polygons in plan and ends on the storey of `to`.
  bool line_is_clear(const NavLocation& from, const NavLocation& to, NavScratch& scratch) const;

  // The length in plan of the shortest walk; nothing if there is none that measures at most
  // `limit`.
  std::optional<Millimetres> walk_length(const NavLocation& from, const NavLocation& to,
                                         Micrometres limit, NavScratch& scratch) const;
};

}  // namespace sightline
